import { isReadable } from "../pairing/link";
import type { Exchange } from "../model/conversation";
import { METHODS } from "../protocol/methods";
import { REVISIONS, type Revision } from "../protocol/revisions";
import { quote, say, sentences, type Text } from "../base/text";
import { fail, pass, unchecked, verdictIfPartial, type Verdict } from "../model/verdict";
import { ELIDED } from "./elisions";

const NOT_JSON = fail(say("The JSON cannot be read.", "JSON 读不通。"));
const TOOL_FITS = say("The tool is offered, and the arguments fit it.", "工具在清单里，参数也符合要求。");
const NO_LIST = say(
  "The file has no complete tool list, so the tool's name and arguments were not checked.",
  "文件里没有完整的工具清单，所以没有检查工具的名称和参数。",
);

/** Built once, since a large file has thousands of exchanges that pass for the same reason. */
const PASSES = new Map(
  [...REVISIONS, undefined].map((revision) => {
    const because = (note?: Text): Verdict => pass(sentences(fieldsAreRight(revision), note));
    return [revision, { fields: because(), listedTool: because(TOOL_FITS), unlistedTool: because(NO_LIST) }];
  }),
);

/** The verdict where no rule found an error. `doubt` says what a rule had to leave unchecked. */
export function judgeStructure(exchange: Exchange, doubt: Verdict | undefined): Verdict {
  const { request, response, offer } = exchange;
  if (!isReadable(exchange)) return NOT_JSON;
  const partial = verdictIfPartial(exchange);
  if (partial) return partial;
  if (doubt) return doubt;
  if (request.transport.elided ?? response?.transport.elided) return ELIDED;

  const { method = "", revision } = request;
  const revisions = METHODS.get(method)?.revisions;
  const passes = PASSES.get(revision);
  if (!passes || !revisions || (revision && !revisions.includes(revision))) {
    const [name, where] = [quote(method), revision ? `MCP ${revision}` : "MCP"];
    return unchecked(
      say(
        `${where} does not describe ${name}, so its fields were not checked.`,
        `${where} 没有定义 ${name}，所以没有检查它的字段。`,
      ),
    );
  }
  if (method !== "tools/call") return passes.fields;
  return offer?.listed ? passes.listedTool : passes.unlistedTool;
}

function fieldsAreRight(revision: Revision | undefined): Text {
  return revision
    ? say(`The fields are right for ${revision}.`, `字段符合 ${revision} 版协议。`)
    : say("The revision is unknown; the fields fit at least one.", "协议版本不明；字段至少符合其中一个版本。");
}
