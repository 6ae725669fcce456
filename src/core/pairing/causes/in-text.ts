import { COLOUR_CODE } from "../../base/colour-codes";
import { gapsBetween, type Span } from "../../base/span";
import type { Transcript } from "../../model/transcript";
import { serverNamedIn } from "./landmarks";
import { matchLine, nextCue } from "./match";
import type { Observation, SeenSign } from "./observation";
import { RepeatedLines, type CuedLine, type ObserveLine } from "./repeated-lines";
import { isSymptom } from "./sign";
import { HEADING, unwrap } from "./unwrap";

/** A longer line is read in pieces, each reaching this far to both sides of a cue. */
const REACH = 1000;
/** How much of an error that is printed over several lines is read. */
const LONGEST_DUMP = 3000;
/** A longer text is a file that a program wrote, and was not copied from a terminal. */
const LONGEST_PASTE = 1_000_000;
const COLOUR = new RegExp(COLOUR_CODE, "g");
/** A tool's result, description or arguments, in a notation that was not read as a message. */
const OF_A_TOOL =
  /\b(?:content|isError|is_error|description|arguments|(?<!"level":.{0,200})text)\\*["']? ?[:=] ?\\*["'[{TtFf]|TextContent|CallToolResult\b ?[({]|Error executing tool|Invalid arguments for tool/;
/** The program says that it can do without. */
const IS_TOLERATED =
  /Warning:|npm [Ww][Aa][Rr][Nn]|(?<![\w/'"-]|related to )[Oo]ptional(?![\w-])|[Ff]alling back|[Ii]gnor(?:ed|ing)|[Ss]kipping|[Uu]sing (?:the )?default|async notifications|will reconnect/;

/** What the text around the messages shows. */
export function observeText(transcript: Transcript): Observation[] {
  const { text, kind, messages } = transcript;
  const stretches = stretchesOf(transcript);
  // A known log has events between its lines, so there a line that is repeated may still tell something new.
  const isLongAndUnknown = kind === "text" && text.length > LONGEST_PASTE;
  const observations = isLongAndUnknown
    ? observeLines(text, stretches, true)
    : withoutTitles(observeStretches(text, stretches), text);
  // Where a reader has given each message its status or its error, the messages tell better what such a line means.
  const hasStatuses = messages.some(({ transport }) => transport.status !== undefined);
  const hasErrors = messages.some(({ value }) => "error" in value);
  if (!hasStatuses && !hasErrors) return observations;
  const isToldBetter = ({ sign, values }: SeenSign): boolean =>
    (hasStatuses && sign.role === "clue" && values.status !== undefined) ||
    (hasErrors && sign.kind === "request-failed");
  return observations.filter((seen) => !("sign" in seen && isToldBetter(seen)));
}

/** A bug report's title only retells its log. It counts where it names a cause, or where no other line shows the failure. */
function withoutTitles(observations: Observation[], text: string): Observation[] {
  const isTitle = ({ sign, passage }: SeenSign): boolean =>
    (isSymptom(sign) || sign.role === "mention") &&
    passage !== undefined &&
    HEADING.test(text.slice(passage.start, passage.start + 7));
  const isShownElsewhere = observations.some(
    (seen) => "sign" in seen && seen.sign.role === "symptom" && !isTitle(seen),
  );
  return isShownElsewhere ? observations.filter((seen) => !("sign" in seen && isTitle(seen))) : observations;
}

/** Reads the lines as they stand, and also as they were before a terminal wrapped or framed them. */
export function observeStretches(text: string, stretches: readonly Span[]): Observation[] {
  const asWritten = observeLines(text, stretches);
  if (text.length > LONGEST_PASTE) return asWritten;
  const best = new Map<string | Observation, Observation>();
  for (const seen of [...stretches.flatMap((stretch) => observeUnwrapped(text, stretch)), ...asWritten]) {
    const key = "sign" in seen ? `${seen.span.start} ${seen.sign.kind} ${seen.sign.role}` : seen;
    const known = best.get(key);
    if (!known || valuesIn(seen) > valuesIn(known)) best.set(key, seen);
  }
  return [...best.values()];
}

/** Of two readings of one sign, the one that finds more of its values is the better. */
function valuesIn(seen: Observation): number {
  return "sign" in seen ? Object.values(seen.values).filter(Boolean).length : 0;
}

function observeUnwrapped(text: string, { start, end }: Span): SeenSign[] {
  return unwrap(text.slice(start, end)).flatMap(({ text: whole, offsetOf }) => {
    const inFile = (span: Span): Span => ({
      start: start + offsetOf(span.start),
      end: start + offsetOf(span.end - 1) + 1,
    });
    return observeLines(whole, [{ start: 0, end: whole.length }]).flatMap((seen) =>
      "sign" in seen ? { ...seen, span: inFile(seen.span), passage: inFile(seen.passage ?? seen.span) } : [],
    );
  });
}

function observeLines(text: string, stretches: readonly Span[], passesOverRepeats = false): Observation[] {
  const observations: Observation[] = [];
  let within: Span = { start: 0, end: 0 };
  const observe: ObserveLine = (line) => observeLine(text, line, within);
  const keep = (seen: readonly Observation[]): void => {
    for (const each of seen) {
      // Of many successes in a row, only the first and the last say anything.
      const isSame = (other: Observation | undefined): boolean => isSuccess(other, each.server, within);
      if (isSame(each) && isSame(observations.at(-1)) && isSame(observations.at(-2))) observations.pop();
      observations.push(each);
    }
  };
  const repeats = passesOverRepeats ? new RepeatedLines(text, observe, keep) : undefined;
  for (within of stretches) {
    const { start, end } = within;
    // Cut off, so that no search runs on through the messages, which are most of a log.
    const upToEnd = text.slice(0, end);
    for (let reached = start, cue; (cue = nextCue(upToEnd, reached));) {
      const line = lineAround(text, cue.index, { start: reached, end });
      if (repeats) repeats.add(line);
      else keep(observe(line).seen);
      reached = line.end;
    }
    repeats?.endRun();
  }
  return observations;
}

/** The parts of the text that are evidence, in order. */
function stretchesOf({ kind, text, messages, flaws, configuration, exported }: Transcript): readonly Span[] {
  if (configuration) return configuration.remarks;
  if (kind === "messages")
    return flaws
      .filter((flaw) => flaw.kind === "stray-text")
      .map(({ span }) => span)
      .sort(byStart);
  if (kind !== "text" && kind !== "log") return [];
  return gapsBetween(exported ? [exported] : messages.map(({ source }) => source.extent), text.length);
}

function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}

function lineAround(text: string, cue: number, within: Span): CuedLine {
  const [from, to] = [Math.max(within.start, cue - REACH), Math.min(within.end, cue + REACH)];
  let [start, end] = [cue, cue];
  while (start > from && !isBreak(text.charCodeAt(start - 1))) start--;
  while (end < to && !isBreak(text.charCodeAt(end))) end++;
  return { start, end, cue };
}

function isBreak(code: number): boolean {
  return code === 10 || code === 13;
}

function observeLine(text: string, { start, end, cue }: CuedLine, within: Span): ReturnType<ObserveLine> {
  const written = text.slice(start, end);
  const line = written.includes("\x1b") ? written.replace(COLOUR, "") : written;
  const seen: Observation[] = [];
  let readsOn = false;
  const textFrom = (index: number): string => {
    readsOn = true;
    return text.slice(start + index, Math.min(within.end, start + index + LONGEST_DUMP));
  };
  for (const { row, values, index, length, reach } of matchLine(line, textFrom, line === written ? cue - start : 0)) {
    const span = line === written ? { start: start + index, end: start + index + length } : { start, end };
    const server = values.server?.trim() ?? serverNamedIn(line);
    if ("milestone" in row) {
      const command = values.command ?? (values.program && `${values.program} …`);
      seen.push({ milestone: row.milestone, command, span, server });
      continue;
    }
    if (OF_A_TOOL.test(line.slice(0, row.kind === "request-failed" ? index : index + length))) break;
    const isWeak = row.role === "clue" || row.role === "hint" || row.isLoose;
    if (isWeak && IS_TOLERATED.test(line)) continue;
    seen.push({ sign: row, values, span, server, passage: { start, end: Math.max(end, start + reach) } });
  }
  return { seen, readsOn };
}

function isSuccess(seen: Observation | undefined, server: string | undefined, within: Span): boolean {
  return (
    seen !== undefined &&
    "milestone" in seen &&
    seen.milestone === "success" &&
    seen.server === server &&
    seen.span.start >= within.start
  );
}
