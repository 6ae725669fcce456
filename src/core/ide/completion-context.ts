import { asArray, asObject, asString, isObject, type JsonObject } from "../base/json";
import type { MessageKind } from "../model/message";
import { toolsGiven } from "../pairing/offers";
import type { ShownFile } from "../present/shown/shown-file";
import type { ShownMessage } from "../present/shown/shown-message";
import { VERSION_KEY } from "../protocol/meta-keys";
import { METHODS, methodsAnsweredBy } from "../protocol/methods";
import type { Subject } from "../protocol/parts";
import { asRevision, type Revision } from "../protocol/revisions";
import type { Region } from "./region";

/**
 * What the rest of the file says about the message that is being written at an offset. In an exercise it uses no ids
 * and no tools, even after a check, because the next edit holds the verdicts back again.
 */
export class CompletionContext {
  /** The messages of the same connection, up to the cursor. */
  private readonly earlier: ShownMessage[];
  readonly isExercise: boolean;

  constructor(
    private readonly file: ShownFile,
    offset: number,
    private readonly server?: string,
  ) {
    this.isExercise = file.layout.isExercise;
    this.earlier = file.messages.filter(
      (message) => message.source.extent.start <= offset && message.server === server,
    );
  }

  get revision(): Revision | undefined {
    const { file, earlier } = this;
    const nearest = earlier.findLast(({ revision }) => revision) ?? file.messages[0];
    return nearest?.revision ?? file.fixture.protocolVersion;
  }

  /** One subject for each kind of message that the object may still become. */
  subjectsOf(region: Region): Subject[] {
    const { value, half } = region;
    const request = asObject(half?.fixture.request);
    const revision = revisionStatedBy(value) ?? (request && revisionStatedBy(request)) ?? this.revision;
    return kindsOf(region).map((kind) => {
      const method = kind === "response" ? (asString(request?.method) ?? this.answeredBy(value)) : value.method;
      return { value, kind, revision, method: asString(method) };
    });
  }

  /** The definitions that a call of this method could name. */
  offeredTo(method: string | undefined): JsonObject[] {
    if (this.isExercise) return [];
    if (method === "prompts/get") return this.listed("prompts");
    if (method !== "tools/call") return [];
    const given = toolsGiven(this.file.fixture, this.server)?.entries.values() ?? [];
    return [...[...given].map(({ definition }) => definition), ...this.listed("tools")];
  }

  private answeredBy({ id, result }: JsonObject): string | undefined {
    const requests = this.earlier.filter(({ kind }) => kind === "request");
    const byId = this.isExercise || id === undefined ? undefined : requests.findLast((request) => request.id === id);
    const [fitting, ...others] = isObject(result) ? methodsAnsweredBy(result) : [];
    return byId?.method ?? (others.length === 0 ? fitting?.name : undefined) ?? requests.at(-1)?.method;
  }

  /** The latest listing, back to its first page. */
  private listed(key: "tools" | "prompts"): JsonObject[] {
    const pages = this.earlier.filter((message) => message.method === `${key}/list` && message.result);
    const first = pages.findLastIndex(({ exchange }) => exchange?.request.params?.cursor === undefined);
    return pages.slice(Math.max(0, first)).flatMap(({ result }) => asArray(result?.[key])?.filter(isObject) ?? []);
  }
}

function kindsOf({ value, half }: Region): MessageKind[] {
  if ("result" in value || "error" in value) return ["response"];
  const known = METHODS.get(asString(value.method) ?? "")?.kind ?? half?.key;
  if (known) return [known];
  return "method" in value || "params" in value ? ["request"] : ["request", "response"];
}

function revisionStatedBy({ params, result }: JsonObject): Revision | undefined {
  const body = asObject(params ?? result);
  return asRevision(asObject(body?._meta)?.[VERSION_KEY] ?? body?.protocolVersion);
}
