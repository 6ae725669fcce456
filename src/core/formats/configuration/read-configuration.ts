import { isConfigurationName } from "../../base/file-kinds";
import { isObject, type Json } from "../../base/json";
import { Refused } from "../../base/limits";
import { MESSAGE_SETTINGS } from "../../model/fixture";
import { isOutsized, type Flaw } from "../../syntax/flaw";
import { ParsedFile } from "../../syntax/parsed-file";
import { TranscriptBuilder } from "../transcript-builder";
import { isMessage } from "../wire-message";
import { listsIn } from "./entries";
import { hostOfFile, isInProject } from "./names";
import { remarksIn, withoutRemarks } from "./remarks";
import {
  hasTellingKey,
  isPlainlyEntry,
  isPlainlyList,
  isWrittenAsJson,
  resemblesConfiguration,
  wrappersIn,
} from "./shape";

const MESSAGE_KEY = /\bjsonrpc["”']?\s*[:：]/;

/** Among sentences, an object with a `url` may be anything. */
const LIST_OR_COMMAND = /servers["”]|"(?:args|env)"/i;

/** Reads a text that is a Host's configuration, but for a remark that was pasted with it. Gives undefined for any other. */
export function readConfiguration(text: string, name = ""): TranscriptBuilder | undefined {
  const isNamed = isConfigurationName(name);
  // This avoids parsing a file of messages twice.
  if (MESSAGE_KEY.test(text) && !(isNamed && /servers"/i.test(text))) return undefined;
  if (!isNamed && (!hasTellingKey(text) || isReport(text))) return undefined;
  const found = LIST_OR_COMMAND.test(text) ? remarksIn(text) : undefined;
  if (!isNamed && !found && !isWrittenAsJson(text)) return undefined;
  // In a file that a Host may read, a remark is a mistake.
  const remarks = found && !/\.json[cl]?$/i.test(name) ? found : [];
  const json = withoutRemarks(text, remarks);
  const parsed = tryParseFile(json);
  if (!parsed || parsed.nodes.some(({ value }) => holdsMessages(value))) return undefined;

  // Remarks stand before, between and after the configurations.
  const roots = parsed.nodes.slice(0, Math.max(1, remarks.length - 1));
  const extra = parsed.nodes[roots.length];
  const mistake = parsed.flaws.find((flaw) => !isTolerated(flaw) && flaw.kind !== "punctuation");
  const isDamaged = extra !== undefined || !parsed.flaws.every(isTolerated);
  const hasShape =
    roots.length > 0 && (isNamed || (!extra && roots.every(({ value }) => hasConfigurationShape(value))));
  if (!hasShape && !(isDamaged && resemblesConfiguration(json.trimStart()))) return undefined;

  const host = hostOfFile(name);
  const transcript = new TranscriptBuilder(text);
  transcript.kind = "configuration";
  transcript.configuration = {
    host,
    isInProject: isInProject(name),
    isDamaged,
    lists: isDamaged ? [] : roots.flatMap((root) => listsIn(root.value, parsed.sourceOf(root), host)),
    comments: parsed.comments,
    remarks,
    toleratedFlaws: isDamaged ? [] : parsed.flaws,
  };
  for (const flaw of parsed.flaws) if (flaw.kind === "punctuation") transcript.flaws.push(flaw);
  // A Host stops at the first mistake, and the rest tend to follow from it.
  const span = mistake?.span ?? (extra && parsed.inFile({ start: extra.start, end: extra.start + 1 }));
  if (mistake?.kind === "syntax") transcript.flaws.push(mistake);
  else if (span) transcript.flaws.push({ kind: "syntax", problem: "unexpected", span });
  return transcript;
}

/** Whether a value that stands among messages is a configuration, and so is to be passed over. */
export function namesServers(value: Json | undefined): boolean {
  return wrappersIn(value).length > 0;
}

/** A Host's report on its Servers lists them under the same key, but does not say how to start them. */
function isReport(text: string): boolean {
  return /"status"\s*:/.test(text) && !/command|url|args|env/i.test(text);
}

function hasConfigurationShape(value: Json | undefined): boolean {
  return namesServers(value) || isPlainlyList(value) || isPlainlyEntry(value);
}

function holdsMessages(value: Json): boolean {
  if (Array.isArray(value)) return value.some(holdsMessages);
  if (!isObject(value) || namesServers(value) || isPlainlyList(value)) return false;
  return [value, value.message].some(isMessage) || [...MESSAGE_SETTINGS].some((key) => key in value);
}

function isTolerated({ kind }: Flaw): boolean {
  return kind === "trailing-comma" || kind === "repeated-key";
}

/** A text past the parser's limits is left to the other readers, which say so if it stops them too. */
function tryParseFile(text: string): ParsedFile | undefined {
  try {
    const parsed = new ParsedFile(text);
    return parsed.flaws.some(isOutsized) ? undefined : parsed;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}
