// What a text is gets decided here and nowhere else, from its name and its content as a whole.
import { LESSON_FILE, MARKDOWN_FILE, MESSAGE_FILE } from "../base/file-kinds";
import { isObject, type Json } from "../base/json";
import { Refused } from "../base/limits";
import { nearMiss } from "../base/near-miss";
import { MESSAGE_SETTINGS } from "../model/fixture";
import { FIXTURE_KEY_SET } from "../syntax/fixture-keys";
import { breaksJson, type Flaw } from "../syntax/flaw";
import { readConfiguration } from "./configuration/read-configuration";
import { readLog } from "./logs";
import { addOtherMessages, hasMostMessages } from "./logs/other-lines";
import { readMarkdown } from "./markdown/read-markdown";
import { mentionsExercise } from "./own/exercise-mark";
import { nearMessageOf } from "./own/near-messages";
import { readOwnFormat } from "./own/read-messages";
import { findMessages } from "./text/find-messages";
import { SAYS_LEFT_OUT } from "./text/left-out";
import { readText } from "./text/read-text";
import { TranscriptBuilder } from "./transcript-builder";

/** A long text is judged by this many characters first, so that it is not read in full as the wrong kind. */
const SAMPLE = 65_536;
const OPENS_AS_JSON = /^[\s\uFEFF]*(?:$|[{｛]|[[【［]\s*(?:[{｛[\]/"]|\d+\s*,|$)|\/[/*]|```|["“]\w+["”]\s*[:：])/;
const OPENS_AS_LESSON = /^\s*(?:\/\/.*\r?\n\s*)*\{\s*(?:"\$schema"\s*:\s*"[^"]*"\s*,\s*)?"lessonFormat"/;
/** No configuration is written like this, and a long log should not be parsed to find that out. */
const RECORD_A_LINE = /^(?:\{[^\n]*\}\r?\n){5}/;
/** A fixture's `permission` and `exercise` must still apply, whatever is typed around them. */
const FIXTURE_KEY = /["“”'](?:exercise|permission|recording)["“”']?\s*[:：]|exercise["“”]\s*[:：]/;
const BINDING_KEYS = ["exercise", "permission", "recording"];
const MESSAGE_KEYS = ["method", "params", "result"];
/** Other JSON has these keys too. */
const COMMON_KEYS = ["title", "tools", "request", "response", "messages", "protocolVersion"];

/** Decides the kind of a text, and reads it as that kind. */
export function readByKind(text: string, name = ""): TranscriptBuilder {
  if (MARKDOWN_FILE.test(name)) return readMarkdown(text);
  if (isLesson(text, name)) return new TranscriptBuilder(text, "lesson");
  const log = readLog(text);
  if (log && hasMostMessages(log)) return isWrapped(text) ? readText(text) : addOtherMessages(log);
  const configuration = RECORD_A_LINE.test(text.slice(0, SAMPLE)) ? undefined : readConfiguration(text, name);
  if (configuration) return configuration;
  if (MESSAGE_FILE.test(name)) return readOwnFormat(text);
  return readIfOnlyMessages(text) ?? readText(text);
}

/** Other programs have files named `.lesson.json` too. Under another name, a lesson has to begin as ours do. */
function isLesson(text: string, name: string): boolean {
  if (LESSON_FILE.test(name)) return /lessonFormat|"fixture"/i.test(text);
  return !MESSAGE_FILE.test(name) && OPENS_AS_LESSON.test(text.slice(0, 2000));
}

/** A log's own reader goes line by line, so it cannot read one that a terminal wrapped. */
function isWrapped(text: string): boolean {
  const { messages } = findMessages({ text, start: 0, end: Math.min(text.length, SAMPLE) });
  return messages.some(({ form }) => form === "joined");
}

function readIfOnlyMessages(text: string): TranscriptBuilder | undefined {
  const sample = text.slice(0, SAMPLE);
  if (!OPENS_AS_JSON.test(sample) && !FIXTURE_KEY.test(sample)) return undefined;
  const isLong = text.length > 2 * SAMPLE;
  if (isLong && hasOtherText(readOwnFormat(sample.slice(0, sample.lastIndexOf("\n") + 1)))) return undefined;
  try {
    const transcript = readOwnFormat(text);
    return isOnlyMessages(transcript) ? transcript : undefined;
  } catch (error) {
    // So many lines are not JSON that the text is a log.
    if (error instanceof Refused && error.reason === "too-damaged" && text.includes("jsonrpc")) return undefined;
    throw error;
  }
}

/** Messages that are typed with mistakes are still only messages. */
function isOnlyMessages(transcript: TranscriptBuilder): boolean {
  const { text, messages, flaws, comments } = transcript;
  if (isFixture(transcript)) return true;
  if (hasOtherText(transcript)) return false;
  const mayLeaveOut = comments.some(({ start, end }) => SAYS_LEFT_OUT.test(text.slice(start, end)));
  if (messages.length > 0 && !flaws.some(breaksJson) && !mayLeaveOut) return true;
  const end = messages.length > 0 ? Math.min(text.length, SAMPLE) : text.length;
  const found = findMessages({ text, start: 0, end }).messages;
  // A bare result or a log's line may look like a fixture with no messages.
  if (messages.length === 0) return found.length === 0 && !hasOnlyOtherKeys(transcript);
  // A `...`, a comment after an arrow or a wrapped line looks like a mistake, but is not one.
  if (found.some(({ form }) => form === "joined") && hasFixedWidth(text)) return false;
  return !found.some(({ form, elided }) => form === "annotated" || (elided && form !== "excerpt"));
}

/** Such JSON is an error or a log's line. If it is damaged, that is the paste's doing, and no mistake in a message. */
function hasOnlyOtherKeys({ text, settings, flaws }: TranscriptBuilder): boolean {
  if (/jsonrpc/i.test(text) || (settings.size === 0 && !flaws.some(breaksJson))) return false;
  const keys = Array.from(text.slice(0, SAMPLE).matchAll(/"(\w+)"\s*:/g), ([, key = ""]) => key);
  return keys.length > 0 && !keys.some((key) => FIXTURE_KEY_SET.has(key) || MESSAGE_KEYS.includes(key));
}

/** A terminal breaks every long line at the same width. A single break may be a typing mistake. */
function hasFixedWidth(text: string): boolean {
  const [first = 0, second] = text
    .slice(0, SAMPLE)
    .split("\n")
    .map(({ length }) => length)
    .sort((a, b) => b - a);
  return first === second;
}

function isFixture(transcript: TranscriptBuilder): boolean {
  const { settings, messages, flaws, values } = transcript;
  const known = [...settings.keys()].filter((key) => FIXTURE_KEY_SET.has(key));
  // A logger's line may have a `task` too, among keys of its own.
  const isMostlyKnown = 2 * known.length >= settings.size;
  const keys = known.filter((key) => BINDING_KEYS.includes(key) || (isMostlyKnown && !COMMON_KEYS.includes(key)));
  if (keys.length > 0 && (messages.length > 0 || values.length === 1 || keys.includes("recording"))) return true;
  const isMisspelt = [...settings].some(
    ([key, { value }]) => typeof value === "object" && nearMiss(key, MESSAGE_SETTINGS),
  );
  if (isMisspelt && values.length === 1) return true;
  return flaws.length > 0 && mentionsExercise(transcript);
}

function hasOtherText(transcript: TranscriptBuilder): boolean {
  const isAlone = transcript.values.length === 1;
  const isOther = (flaw: Flaw): boolean =>
    flaw.kind === "stray-text" ? !flaw.onWire : flaw.kind === "not-a-message" && !isMeantAsMessage(flaw.value, isAlone);
  // A logger's `message` is not a misspelling of a fixture's `messages`.
  const keys = [...transcript.settings.keys()];
  const hasSentence = typeof transcript.settings.get("message")?.value === "string";
  const isLoggers = (!isAlone || hasSentence) && keys.length > 0 && !keys.some((key) => COMMON_KEYS.includes(key));
  return !isFixture(transcript) && (isLoggers || transcript.flaws.some(isOther));
}

/** The lines of a log have a `method` or a `uri` too, so those count only in a value that stands alone. */
function isMeantAsMessage(value: Json, isAlone: boolean): boolean {
  const near = nearMessageOf(value);
  if (near === "function-call" || near === "function-definition") return true;
  // An error alone may come from anywhere, and is worth a search for its cause.
  return isAlone && near !== undefined && near !== "tool" && !(isObject(value) && "error" in value);
}
