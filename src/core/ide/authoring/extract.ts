import { applyEdits, format } from "jsonc-parser";
import { say, UserError } from "../../base/text";
import { itemOfExchange } from "../../present/exchange-view";
import type { ShownExchange } from "../../present/shown/shown-exchange";
import type { ShownFile } from "../../present/shown/shown-file";
import { withExpectation } from "./edits";

/** The fields of the source's fixture that matter for one exchange. */
const CARRIED_OVER = ["task", "permission", "labelArgument"];

/**
 * A fixture of one exchange. It copies the messages' text rather than their values, which keeps large ids, repeated
 * keys and notes. A copy can be edited, so it is fixed material even when its source was recorded.
 */
export function fixtureFrom(exchange: ShownExchange, file: ShownFile): string {
  file.refuseIfHeldBack();
  if (!itemOfExchange(exchange, file).isWhole)
    throw new UserError(
      say(
        "This exchange is cut short or unreadable, so it cannot become a fixture.",
        "这次往返的报文不完整或读不通，不能做成样例。",
      ),
    );
  const { request, response } = exchange;
  const member = (key: string, json: string | undefined): string[] => (json === undefined ? [] : [`"${key}": ${json}`]);
  const tools = exchange.toolsInQuestion;
  const members = [
    '"evidence": "fixed"',
    ...(request.revision ? [`"protocolVersion": "${request.revision}"`] : []),
    ...CARRIED_OVER.flatMap((key) =>
      request.fixture.settings.get(key)?.isReadable ? member(key, file.settingJson(request.fixture, key, "typed")) : [],
    ),
    ...member("request", request.json("typed")),
    ...member("response", response?.json("typed")),
    ...(tools ? [`"tools": [${tools.join(",")}]`] : []),
  ];
  const text = `{${members.join(",")}}`.replace(/\r\n?/g, "\n");
  const layout = { tabSize: 2, insertSpaces: true, insertFinalNewline: true };
  return withExpectation(applyEdits(text, format(text, undefined, layout)));
}
