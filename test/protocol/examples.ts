import { readdirSync, readFileSync } from "node:fs";
import type { Subject } from "../../src/core/protocol/parts";
import { sharedPath } from "../support/shared";

const revision = "2026-07-28";
const _meta = { "io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {} };
const CACHED = { resultType: "complete", ttlMs: 0, cacheScope: "public" };

const whole = (value, method = value.method) => {
  const kind = !value.method ? "response" : "id" in value ? "request" : "notification";
  return { value, kind, method, revision };
};
const request = (method, params) => whole({ jsonrpc: "2.0", id: 1, method, params });
const notification = (method, params) => whole({ jsonrpc: "2.0", method, params });
const answer = (method, result) => whole({ jsonrpc: "2.0", id: 1, result }, method);
const asking = (inputRequests) => answer("tools/call", { resultType: "input_required", inputRequests });
const retry = (inputResponses) => request("tools/call", { name: "a", _meta, inputResponses });
const sampling = (params) =>
  asking({ a: { method: "sampling/createMessage", params: { messages: [], maxTokens: 1, ...params } } });
const eliciting = (params) => asking({ a: { method: "elicitation/create", params } });

const METHOD_OF = {
  CallTool: "tools/call",
  Complete: "completion/complete",
  Discover: "server/discover",
  GetPrompt: "prompts/get",
  ListPrompts: "prompts/list",
  ListResources: "resources/list",
  ListResourceTemplates: "resources/templates/list",
  ListTools: "tools/list",
  Paginated: "tools/list",
  ReadResource: "resources/read",
  SubscriptionsListen: "subscriptions/listen",
  Cancelled: "notifications/cancelled",
  LoggingMessage: "notifications/message",
  Progress: "notifications/progress",
  ResourceUpdated: "notifications/resources/updated",
};

/** Most examples are parts of a message. By its definition's name, each is put where a message would hold it. */
const PLACES: [RegExp, (example, method: string) => object][] = [
  [/^(CreateMessage|Elicit|ListRoots)Request$/, (a) => asking({ a })],
  [/^(CreateMessage|Elicit|ListRoots)Result$/, (a) => retry({ a })],
  [/^CreateMessageRequestParams$/, sampling],
  [/^ElicitRequest(Form|URL)Params$/, eliciting],
  [/^InputRequests$/, asking],
  [/^InputResponses$/, retry],
  [/^InputRequiredResult$/, (result) => answer("tools/call", result)],
  [/(Request|Notification|Response)$/, whole],
  [/RequestParams$/, (params, method) => request(method, params)],
  [/NotificationParams$/, (params, method) => notification(method, params)],
  [/Result$/, (result, method) => answer(method, result)],
  [/Error$/, (error) => whole(error.jsonrpc ? error : { jsonrpc: "2.0", id: 1, error }, "tools/call")],
  [/Schema$/, (a) => eliciting({ message: "a", requestedSchema: { type: "object", properties: { a } } })],
  [/^Tool(Use|Result)Content$/, (content) => sampling({ messages: [{ role: "user", content }] })],
  [
    /Content$|^EmbeddedResource$|^ResourceLink$/,
    (block) => answer("tools/call", { resultType: "complete", content: [block] }),
  ],
  [/ResourceContents$/, (contents) => answer("resources/read", { ...CACHED, contents: [contents] })],
  [/^Resource$/, (resource) => answer("resources/list", { ...CACHED, resources: [resource] })],
  [/^Tool$/, (tool) => answer("tools/list", { ...CACHED, tools: [tool] })],
  [/^Root$/, (root) => retry({ a: { roots: [root] } })],
  [/^SamplingMessage$/, (message) => sampling({ messages: [message] })],
  [/^ModelPreferences$/, (modelPreferences) => sampling({ modelPreferences })],
  [
    /^ServerCapabilities$/,
    (capabilities) => answer("server/discover", { ...CACHED, supportedVersions: [], capabilities }),
  ],
  [
    /^ClientCapabilities$/,
    (capabilities) =>
      request("tools/list", { _meta: { ..._meta, "io.modelcontextprotocol/clientCapabilities": capabilities } }),
  ],
];

export function exampleSubjects(): (Subject & { file: string })[] {
  const folder = sharedPath("spec", `examples-${revision}`);
  return readdirSync(folder).flatMap((definition) =>
    readdirSync(`${folder}/${definition}`).map((file) => {
      const [, place] = PLACES.find(([pattern]) => pattern.test(definition));
      const method = METHOD_OF[definition.replace(/(Request|Notification|Result).*/, "")];
      return { ...place(JSON.parse(readFileSync(`${folder}/${definition}/${file}`, "utf8")), method), file };
    }),
  );
}
