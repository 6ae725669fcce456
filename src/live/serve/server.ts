/* eslint-disable @typescript-eslint/no-deprecated -- The SDK keeps `Server` for uses like this, with no handler for each tool. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  INTERNAL_ERROR,
  isJSONRPCErrorResponse,
  ProtocolError,
  Server,
  type CallToolResult,
  type RequestId,
  type ServerContext,
  type StandardSchemaV1,
  type Transport,
} from "@modelcontextprotocol/server";
import { asObject, asString, type JsonObject } from "../../core/base/json";
import { SERVER_INFO, type Identity } from "./identity";
import type { Replay } from "./replay";
import { omit } from "./request-key";

const MODERN_MEMBERS = ["resultType", "ttlMs", "cacheScope"];

/** From 2026-07-28 on these belong to an extension, and the SDK passes them only to a handler with its own schema. */
const TASK_METHODS = ["tasks/get", "tasks/cancel"];
const ANY_PARAMS: StandardSchemaV1<JsonObject> = {
  "~standard": { version: 1, vendor: "mcp-roundtrip", validate: (value) => ({ value: asObject(value) ?? {} }) },
};

/** The SDK opens the connection and keeps each revision's rules. Every other request goes to the replay. */
export class ReplayServer extends Server {
  readonly #replay: Replay;
  readonly #isModern: boolean;
  readonly #errorCodes = new Map<RequestId | undefined, number>();

  constructor(replay: Replay, { info, capabilities, instructions }: Identity, era: "modern" | "legacy") {
    super(info, { capabilities, instructions });
    this.#replay = replay;
    this.#isModern = era === "modern";
    // The SDK would refuse a faulty result from any other handler, and a fixture may well be meant to show one.
    this.fallbackRequestHandler = ({ params }, context) => Promise.resolve(this.#respond(asObject(params), context));
    for (const method of TASK_METHODS)
      this.setRequestHandler(method, { params: ANY_PARAMS }, (params, context) => this.#respond(params, context));
  }

  /** The SDK turns -32002 into -32602 in every revision, though only 2026-07-28 retired it. */
  override connect(transport: Transport): Promise<void> {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      if (!isJSONRPCErrorResponse(message)) return send(message, options);
      const code = this.#errorCodes.get(message.id) ?? message.error.code;
      this.#errorCodes.delete(message.id);
      return send({ ...message, error: { ...message.error, code } }, options);
    };
    return super.connect(transport);
  }

  #respond(given: JsonObject | undefined, { mcpReq }: ServerContext): JsonObject {
    const { id, method, envelope, inputResponses } = mcpReq;
    const params = {
      ...given,
      inputResponses: asObject(inputResponses),
      requestState: asString(mcpReq.requestState()),
    };
    const capabilities = this.#isModern ? asObject(asObject(envelope)?.[CLIENT_CAPABILITIES_META_KEY]) : undefined;
    const response = this.#replay.respond({ method, params }, capabilities);
    if ("result" in response)
      return this.#isModern ? response.result : this.#forLegacy(response.result, method, params);

    const { code, message, data } = response.error;
    const error = new ProtocolError(
      Number.isSafeInteger(code) ? Number(code) : INTERNAL_ERROR,
      asString(message) ?? "",
      data,
    );
    if (!this.#isModern) this.#errorCodes.set(id, error.code);
    throw error;
  }

  /** The SDK adds what 2026-07-28 requires, but takes nothing away for an older revision. */
  #forLegacy(stored: JsonObject, method: string, params: JsonObject): JsonObject {
    if (stored.resultType === undefined) return stored;
    const meta = omit(asObject(stored._meta) ?? {}, [SERVER_INFO]);
    const result = { ...omit(stored, MODERN_MEMBERS), _meta: Object.keys(meta).length > 0 ? meta : undefined };
    if (method !== "tools/call") return result;
    const schema = this.#replay.entries("tools/list").get(asString(params.name) ?? "")?.outputSchema;
    return this.projectCallToolResult(result as unknown as CallToolResult, asObject(schema)) as JsonObject;
  }
}
