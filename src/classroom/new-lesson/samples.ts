import { CheckedFile, type ExchangeItem } from "../../core";
import { asObject, asString, objectsIn, valueAt, type JsonObject } from "../../core/base/json";
import { groupBy } from "../../core/base/lists";
import { MASK } from "../../core/base/mask";
import { textOfFixture } from "../lesson/exercise";
import { valuesOf } from "../lesson/values";

/** One exchange of the source that breaks no rule, as a fixture of its own. Its secrets are masked. */
export interface Sample {
  readonly method: string;
  /** The name of the tool or prompt, or the resource's URI. */
  readonly subject: string | undefined;
  readonly fixture: JsonObject;
  readonly request: JsonObject;
  readonly response: JsonObject;
  /** The Server reports that the call failed. */
  readonly isFailure: boolean;
  /** A request with a masked secret cannot be sent. */
  readonly canSend: boolean;
  readonly size: number;
}

/** A lesson needs only a few, and each costs a check. */
const MOST_OF_A_SUBJECT = 4;
const MOST_SAMPLES = 150;

const METHODS = ["tools/call", "resources/read", "prompts/get", "tools/list", "initialize", "server/discover"];

/** The exchanges that a lesson can be made of. They are all with one Server: the one that has the most calls. */
export function samplesIn(file: CheckedFile): Sample[] {
  const reported = file.report("en").exchanges;
  const wanted = file.exchanges().filter(({ index, method = "", isWhole }) => {
    const { from, outcome } = reported[index] ?? {};
    return isWhole && METHODS.includes(method) && from === "client" && (outcome === "result" || outcome === "error");
  });
  const serverOf = ({ index }: ExchangeItem): string => reported[index]?.server ?? "";
  const calls = wanted.filter(({ subject }) => subject !== undefined);
  const [busiest] = groupBy(calls, serverOf).sort((a, b) => b.length - a.length);
  const own = wanted.filter((item) => !busiest || serverOf(item) === serverOf(busiest[0]));
  return groupBy(own, ({ index, method, subject }) => JSON.stringify([method, subject, reported[index]?.outcome]))
    .flatMap((alike) => alike.slice(0, MOST_OF_A_SUBJECT))
    .sort((a, b) => a.index - b.index)
    .slice(0, MOST_SAMPLES)
    .flatMap((item) => sampleOf(item, file, reported[item.index]?.outcome === "error") ?? []);
}

function sampleOf(
  { index, method = "", subject }: ExchangeItem,
  file: CheckedFile,
  isFailure: boolean,
): Sample | undefined {
  const fixture = fixtureAt(file, index) ?? {};
  const [request, response] = [asObject(fixture.request), asObject(fixture.response)];
  // A call that goes on in a task or in further rounds is no single round trip.
  const isPart = ["task", "inputResponses", "requestState"].some(
    (key) => valueAt(request, ["params", key]) !== undefined,
  );
  const isFinal = (valueAt(response, ["result", "resultType"]) ?? "complete") === "complete";
  if (!request || !response || isPart || !isFinal || !isSound(fixture)) return undefined;
  const canSend = !JSON.stringify(request).includes(MASK);
  return { method, subject, fixture, request, response, isFailure, canSend, size: JSON.stringify(fixture).length };
}

export function fixtureAt(file: CheckedFile, exchange: number): JsonObject | undefined {
  const values = valuesOf(file.fixtureFrom(exchange));
  return values && Object.fromEntries(Object.entries(values).filter(([key]) => key !== "expect" && key !== "evidence"));
}

export function isSound(fixture: JsonObject): boolean {
  return new CheckedFile(textOfFixture(fixture)).findings().every(({ severity }) => severity === "info");
}

export function argumentsOf({ request }: Sample): JsonObject {
  return asObject(valueAt(request, ["params", "arguments"])) ?? {};
}

/** The tools that the source lists, or else those that its calls come with. */
export function toolsIn(samples: readonly Sample[]): JsonObject[] {
  const lists = samples.map(({ response, fixture }) => valueAt(response, ["result", "tools"]) ?? fixture.tools);
  return [...new Map(lists.flatMap((list) => objectsIn(list).map(([tool]) => [tool.name, tool] as const))).values()];
}

export function serverNameIn(samples: readonly Sample[]): string | undefined {
  const infos = samples.map(
    ({ response }) =>
      valueAt(response, ["result", "serverInfo"]) ??
      valueAt(response, ["result", "_meta", "io.modelcontextprotocol/serverInfo"]),
  );
  return asString(asObject(infos.find(Boolean))?.name);
}

/** Several samples as one fixture. Ids are given afresh, since the samples may come from different sessions. */
export function conversationOf(samples: readonly Sample[], tools?: JsonObject[]): JsonObject {
  const messages = samples.flatMap(({ request, response }, index) => [
    { ...request, id: index + 1 },
    { ...response, id: index + 1 },
  ]);
  const protocolVersion = samples.at(-1)?.fixture.protocolVersion;
  return { ...(protocolVersion && { protocolVersion }), messages, ...(tools?.length && { tools }) };
}
