import { asArray } from "../../base/json";
import { append } from "../../base/lists";
import { UNKNOWN_CONNECTION } from "../../formats/logs/connection-name";
import type { Conversation, Exchange } from "../../model/conversation";
import type { Transcript } from "../../model/transcript";
import { tellsOfMcp } from "./about-mcp";
import { History, type Command, type Failure } from "./history";
import { observeText } from "./in-text";
import { observeTraffic } from "./in-traffic";
import type { Observation, SeenSign } from "./observation";
import { isSymptom, sparesConnection, type CauseWording } from "./sign";

/** A cause of failure, once for all its repeats. */
export interface Diagnosis extends CauseWording {
  readonly seen: SeenSign;
  /** Given only where the file is about several Servers. */
  readonly server: string | undefined;
  readonly command: Command | undefined;
  readonly isMadeGood: boolean;
  /** Any program may print this, and nothing in the file tells of MCP. */
  readonly mayBeUnrelated: boolean;
  readonly unanswered: readonly Exchange[];
  readonly repeats: number;
}

/** Says why the connections in a file failed, for each Server apart. */
export function diagnose(conversation: Conversation): Diagnosis[] {
  // Examples in a handout are no connection.
  if (conversation.transcript.kind === "markdown") return [];
  const inText = observeText(conversation.transcript);
  const inTraffic = observeTraffic(
    conversation,
    inText.some((observation) => "sign" in observation),
  );
  const observations = [...inText, ...inTraffic].sort((a, b) => a.span.start - b.span.start);
  if (!observations.some((observation) => "sign" in observation)) return [];

  const command = recordedCommand(conversation.transcript);
  const histories = new Map<string | undefined, History>();
  // A line that names no Server is about the last one named, and never about messages that were pasted beside the log.
  const isNamed = ({ server }: Observation): boolean => server !== undefined && server !== UNKNOWN_CONNECTION;
  let lastNamed = observations.find(isNamed)?.server;
  for (const observation of observations) {
    if (isNamed(observation)) lastNamed = observation.server;
    const server = observation.server ?? lastNamed;
    const history = histories.get(server) ?? new History(command);
    histories.set(server, history);
    history.add(observation);
  }
  const diagnoses = [...histories].flatMap(([name, history]) =>
    merge(history.finish(), histories.size > 1 ? name : undefined),
  );
  const isOwnSign = ({ seen }: Diagnosis): boolean => seen.sign.role === "fault" || seen.sign.role === "cause";
  if (diagnoses.length === 0 || diagnoses.some(isOwnSign) || tellsOfMcp(conversation.transcript)) return diagnoses;
  return diagnoses.map((diagnosis) => ({ ...diagnosis, mayBeUnrelated: true }));
}

/** Whether it is sure that a connection failed, and was not made good. */
export function isLastingFailure({ seen, severity, isMadeGood, mayBeUnrelated }: Diagnosis): boolean {
  return !isMadeGood && !mayBeUnrelated && severity === undefined && !sparesConnection(seen.sign);
}

function recordedCommand({ fixture }: Transcript): Command | undefined {
  const words = asArray(fixture.recording?.command)?.filter((word) => typeof word === "string");
  const source = fixture.settings.get("recording")?.source;
  return words?.length && source
    ? { text: words.map(quotedForShell).join(" "), span: source.valueSpan(["command"]) }
    : undefined;
}

function quotedForShell(word: string, place: number): string {
  return place > 0 && /\s/.test(word) ? `'${word}'` : word;
}

function merge(failures: readonly Failure[], server: string | undefined): Diagnosis[] {
  // A Host tries again and again, and the cause may show in only one of the tries.
  const cause = failures.findLast(
    (failure) =>
      !failure.isMadeGood && !isSymptom(failure.seen.sign) && !["fault", "mention"].includes(failure.seen.sign.role),
  );
  const groups = new Map<string, Failure[]>();
  // Those that last come first, and take in their earlier repeats: a failure that comes back was not made good.
  for (const failure of failures.toSorted((a, b) => Number(a.isMadeGood) - Number(b.isMadeGood))) {
    const { seen, isMadeGood } = failure;
    if (isMadeGood && (seen.sign.isProbe || seen.sign.role === "ending" || seen.sign.role === "mention")) continue;
    append(groups, keyOf(cause && !isMadeGood && isSymptom(seen.sign) ? cause : failure), failure);
  }
  return [...groups.values()].flatMap((group) => {
    const alike = group.filter(({ isMadeGood }) => isMadeGood === group[0]?.isMadeGood);
    const shown =
      alike.find(({ seen }) => !isSymptom(seen.sign)) ??
      alike.find(({ situation }) => !situation.hasWorked || situation.openMethod) ??
      alike[0];
    if (!shown) return [];
    const { seen, situation, command, isMadeGood } = shown;
    const unanswered = group.flatMap((failure) => failure.unanswered);
    const repeats = group.length - 1;
    const explanation = seen.sign.explain(seen.values, situation);
    return { ...explanation, seen, server, command, isMadeGood, mayBeUnrelated: false, unanswered, repeats };
  });
}

/** Equal for the repeats of one failure. Error texts often hold a time or an id, so numbers are left out. */
function keyOf({ seen: { sign, values } }: Failure): string {
  const isAlike =
    (sign.role === "fault" && sign.kind !== "request-failed") || isSymptom(sign) || sign.role === "mention";
  const words = isAlike ? "" : (values.status ?? Object.values(values).join("").replace(/\d+/g, ""));
  return `${sign.kind} ${words}`;
}
