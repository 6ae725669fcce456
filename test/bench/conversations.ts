// Made-up conversations with the mix of real ones: mostly tool calls, some overlapping, with progress, logs and errors.
import { errorResponse, handshake, modernMeta, notification, request, response } from "../../src/core/lint/examples";
import type { Revision } from "../../src/core/protocol/revisions";

const WORDS =
  "order rule borrow return shelf incident payment report 器材 续借 规则 管理员 balance course silk road".split(" ");
const TOOL_COUNT = 12;

/** `faultRate` is the share of exchanges that get a mistake. At 1, both halves of every exchange do. */
export function conversation(count: number, era: Revision, faultRate = 0, seed = 1): object[] {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const below = (limit) => Math.floor(random() * limit);
  const prose = (length) => Array.from({ length }, () => WORDS[below(WORDS.length)]).join(" ");

  const isModern = era === "2026-07-28";
  let id = 0;
  const ask = (method, params = {}) =>
    request(++id, method, isModern ? { ...params, _meta: { ...params._meta, ...modernMeta() } } : params);
  const answer = (result) => response(id, isModern ? { resultType: "complete", ...result } : result);
  const cached = (result) => answer(isModern ? { ...result, ttlMs: 60000, cacheScope: "private" } : result);
  const text = (body) => ({ type: "text", text: body });

  const call = (extra) => {
    const [tool, doc_id] = [below(TOOL_COUNT), `D${below(90)}`];
    const options = {
      limit: 1 + below(50),
      tags: [prose(1), prose(1)],
      filter: { status: "open", since: "2026-08-03" },
    };
    const structured = tool % 3 === 0 && {
      doc_id,
      total: below(900),
      rows: [{ name: prose(2), amount: below(5000) / 100 }],
    };
    const result = structured
      ? { content: [text(JSON.stringify(structured))], structuredContent: structured }
      : { content: [text(`${doc_id}: ${prose(10 + below(110))}`)], isError: false };
    return [
      ask("tools/call", { name: `tool_${tool}`, arguments: { doc_id, query: prose(4), ...options }, ...extra }),
      answer(result),
    ];
  };
  const scenes = [
    ...Array.from({ length: 6 }, () => () => call()),
    () => {
      const [[first, firstResponse], [second, secondResponse]] = [call(), call()];
      return [first, second, secondResponse, firstResponse];
    },
    () => {
      const progressToken = `p${id}`;
      const [start, end] = call({ _meta: { progressToken } });
      return [
        start,
        notification("notifications/progress", { progressToken, progress: 1, total: 2, message: prose(5) }),
        end,
      ];
    },
    () => {
      const uri = `school://rules/D${below(90)}`;
      return [
        ask("resources/read", { uri }),
        cached({ contents: [{ uri, mimeType: "text/plain", text: prose(150) }] }),
      ];
    },
    () => [
      ask("prompts/get", { name: "cite", arguments: { topic: prose(2) } }),
      answer({ messages: [{ role: "user", content: text(prose(60)) }] }),
    ],
    () => [
      call()[0],
      answer({
        content: [{ type: "image", mimeType: "image/png", data: "iVBORw0K".repeat(50 + below(200)) }],
        isError: true,
      }),
    ],
    () => [call()[0], errorResponse(id, -32603, prose(6))],
  ];

  const capabilities = { tools: {}, resources: {}, prompts: {} };
  const messages = isModern
    ? [ask("server/discover"), cached({ supportedVersions: [era], capabilities })]
    : handshake(era, capabilities);
  messages.push(
    ask("tools/list"),
    cached({ tools: Array.from({ length: TOOL_COUNT }, (_, n) => toolOf(n, prose(20))) }),
  );
  while (messages.length < count) {
    const scene = scenes[below(scenes.length)]();
    if (faultRate === 1) scene.forEach((message) => (message.jsonrpc = "1.0"));
    else if (random() < faultRate) FAULTS[below(FAULTS.length)](scene[0], scene.at(-1));
    messages.push(...scene);
  }
  return messages.slice(0, count);
}

const FAULTS = [
  (_, response) => (response.id = String(response.id)),
  (call) => delete call.jsonrpc,
  (call) => (call.params.arguments = { doc_id: 2 }),
  (_, response) => (response.result ? (response.result._meta = []) : (response.error.code = "oops")),
];

function toolOf(number, description) {
  const filter = { type: "object", properties: { status: { enum: ["open", "closed"] }, since: { type: "string" } } };
  const properties = {
    doc_id: { type: "string", description },
    query: { type: "string", maxLength: 200 + number },
    limit: { type: "integer", minimum: 1 },
    tags: { type: "array", items: { type: "string" } },
    filter,
  };
  const outputSchema = {
    type: "object",
    properties: { total: { type: "integer" }, rows: { type: "array", items: { type: "object" } } },
    required: ["total"],
  };
  const inputSchema = { type: "object", properties, required: ["doc_id"], additionalProperties: false };
  return { name: `tool_${number}`, description, inputSchema, ...(number % 3 === 0 && { outputSchema }) };
}

export const pretty = (messages: object[]): string => JSON.stringify(messages, null, 2);
