// Long inputs, given line by line so that no string has to hold one.
import { randomBytes } from "node:crypto";
import { handshake, request, response, textResponse } from "../../src/core/lint/examples";

type Lines = () => Iterable<string>;
type Call = [params: object, result: object];

const TOOL = { name: "lookup", inputSchema: { type: "object", properties: { doc_id: { type: "string" } } } };
const START = Date.parse("2026-01-01");

/** As `record` writes it. */
function* recording(calls: number, callOf: (n: number) => Call, tools: object[] = [TOOL]) {
  let count = 0;
  const entry = (message) => {
    const at = new Date(START + count++).toISOString();
    return JSON.stringify({ from: "method" in message ? "client" : "server", at, message });
  };
  yield JSON.stringify({ evidence: "recorded", recording: { format: 2 } });
  yield JSON.stringify({ event: "start" });
  yield* [...handshake("2025-11-25", { tools: {} }), request(1, "tools/list"), response(1, { tools })].map(entry);
  for (let n = 0; n < calls; n++) {
    const [params, result] = callOf(n);
    yield* [request(n + 2, "tools/call", params), response(n + 2, result)].map(entry);
  }
}

const call = (text: string, more = {}): Call => [
  { name: "lookup", arguments: { doc_id: "D2" } },
  { content: [{ type: "text", text }], ...more },
];
const ENGLISH = "At most two items at a time, for seven days. ";
const CHINESE = "每人最多同时借两件器材，借期七天。";

const rows = (count: number): Call => {
  const rowOf = (id) => ({ id, name: `Row ${id}`, city: "Hangzhou", age: id % 90, isActive: id % 2 === 0 });
  const data = { rows: Array.from({ length: count }, (_, id) => ({ ...rowOf(id), scores: [1, 2, 3, 4, 5, 6] })) };
  return call(JSON.stringify(data), { structuredContent: data });
};

const screenshot = (): Call =>
  call("", { content: [{ type: "image", mimeType: "image/png", data: randomBytes(780_000).toString("base64") }] });

function schemas(count: number) {
  const fields = (n) => Array.from({ length: 12 }, (_, field) => `field_${n}_${field}`);
  const each = (n, valueOf) => Object.fromEntries(fields(n).map((field) => [field, valueOf(field)]));
  const tools = Array.from({ length: count }, (_, n) => ({
    name: `tool_${n}`,
    inputSchema: {
      type: "object",
      properties: each(n, () => ({ type: "string", maxLength: n + 1 })),
      required: fields(n),
    },
  }));
  return recording(count, (n) => [{ name: `tool_${n}`, arguments: each(n, () => "a") }, call(ENGLISH)[1]], tools);
}

const ERRORS = [
  (n) => `Error: connect ECONNREFUSED 127.0.0.1:${3000 + (n % 1000)}`,
  (n) => `MCP error -32001: Request timed out after ${n} ms`,
  (n) => `ModuleNotFoundError: No module named 'module_${n % 50}'`,
  (n) => `Failed to write record ${n}: permission denied`,
  () => "Error: spawn npx ENOENT",
];

/** A log in no known format, with a pair of messages after every `spacing` other lines. */
function* unknownLog(megabytes: number, spacing: number, lineOf: (n: number) => string) {
  for (let n = 0, size = 0; size < megabytes * 1e6; n++) {
    const prefix = `${new Date(START + n).toISOString()} worker-${n % 8}`;
    const pair = n % spacing === 0 ? [request(n, "tools/call", call("")[0]), textResponse(n)] : [];
    for (const line of [lineOf(n), ...pair.map((message) => `DEBUG wire ${JSON.stringify(message)}`)]) {
      size += prefix.length + line.length + 2;
      yield `${prefix} ${line}`;
    }
  }
}

const chatter = (n) => `INFO handled job ${n} for tenant ${n % 97} in ${n % 13} ms, queue length ${n % 31}`;
const error = (n) => `ERROR ${ERRORS[n % ERRORS.length](n)}`;

const [JSON_REPORT, SARIF, JUNIT] = ["json", "sarif", "junit"].map((format) => `check --format ${format}`);

/** Each input with the runs on it: the heap in megabytes, and the command. */
export const LONG_FILES: [name: string, lines: Lines, runs: [heap: number, command: string][]][] = [
  ["60,000 messages", () => recording(30_000, () => call(ENGLISH)), [[512, "diagram"]]],
  [
    "125,000 messages",
    () => recording(62_500, () => call(ENGLISH)),
    [
      [512, "check"],
      [2048, "check"],
    ],
  ],
  ["71 screenshots", () => recording(71, screenshot), [[512, JSON_REPORT]]],
  ["A response of 50,000 rows", () => recording(1, () => rows(50_000)), [[512, JSON_REPORT]]],
  ["A response of 200,000 rows", () => recording(1, () => rows(200_000)), [[512, JSON_REPORT]]],
  ["17,000 distinct schemas", () => schemas(17_000), [[512, "check"]]],
  [
    "1,000,000 messages in Chinese",
    () => recording(500_000, () => call(CHINESE.repeat(9))),
    [
      [2048, "check"],
      [2048, JSON_REPORT],
      [2048, "diagram"],
      [2048, "convert"],
      [512, "check"],
    ],
  ],
  [
    "1,000,000 messages, every response wrong",
    () => recording(500_000, (n) => call(`D${n + 3}：${CHINESE}`)),
    [
      [2048, "check"],
      [2048, JSON_REPORT],
      [2048, SARIF],
      [2048, JUNIT],
    ],
  ],
  ["1,100,000 messages", () => recording(550_000, () => call("")), [[2048, "check"]]],
  ["380 screenshots", () => recording(380, screenshot), [[2048, JSON_REPORT]]],
  ["An unknown log", () => unknownLog(50, 50, chatter), [[2048, "check"]]],
  ["An unknown log of error lines", () => unknownLog(50, 1000, error), [[2048, "check"]]],
  ["The same, twice as long", () => unknownLog(100, 1000, error), [[2048, "check"]]],
];
