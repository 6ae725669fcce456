import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CheckedFile } from "../../src/core";
import { errorResponse, exampleText, request, response } from "../../src/core/lint/examples";
import { KnownSecrets, mayRepeatSecret } from "../../src/core/present/secrets/known-secrets";
import { everythingShown } from "./every-view";

const SECRET = "Zq7hush9Xk2";
const NOT_FOUND = "Error: spawn npx ENOENT";

const login = (values) => request(1, "tools/call", { name: "login", arguments: values });
const listing = (properties) => [
  request(0, "tools/list"),
  response(0, { tools: [{ name: "login", inputSchema: { type: "object", properties } }] }),
];
const viewsWith = (word, text, name?) =>
  everythingShown(text, { name })
    // A Server needs the real arguments.
    .filter(([view, shown]) => view !== "outgoing" && JSON.stringify(shown)?.includes(word))
    .map(([view]) => view);
const sentencesOf = (text, name?) =>
  new CheckedFile(text, { name }).report("en").findings.map(({ message }) => message);

describe("no view shows a secret", () => {
  const cut = `send ${JSON.stringify(login({ password: "tigerlily" })).slice(0, -4)}`;

  test.each([
    `${cut}... MCP error -32000: Connection closed`,
    `${cut} MCP error -32000: Connection closed`,
    `\x1b[33mDB_PASSWORD\x1b[0m=\x1b[32mtigerlily\x1b[0m ${NOT_FOUND}`,
    `\x1b[34m"password"\x1b[0m: \x1b[32m"tigerlily"\x1b[0m ${NOT_FOUND}`,
    exampleText([login({}), errorResponse(1, -32603, "\x1b[1mpassword\x1b[0m: tigerlily")]),
  ])("that a cut or a colour parts from its name: %j", (text) => {
    expect(viewsWith("tiger", text)).toEqual([]);
  });

  test("but the words after a cut stay", () => {
    expect(sentencesOf(`${cut}... MCP error -32000: Connection closed`).join()).toContain('"Connection closed"');
  });

  const entry = '{"command": "npx", "args": ["srv", "tiger"], "env": {"PIN": "tiger", "A=tiger": 707707}}';
  test.each([
    [`{"mcpServers": {"a": ${entry}}}\nIt does not work`],
    [`{"mcpServers": {"a": ${entry}}}\nIt does not work`, "mine.json"],
    [`{"mcpServers": {"a": {"command": "a"}}} and then {"mcpServers": {"a": ${entry}, "b": {"command": 707707}}}`],
    [`My config: {"mcpServers": {"a": ${entry}}} ${NOT_FOUND}`],
    [`${entry} ${NOT_FOUND}`],
    [`${NOT_FOUND} "headers": {"X-Pin": "tiger"`],
    [`${NOT_FOUND} {'mcpServers': {'a': {'env': {'PIN': 'tiger', "B": tiger}}}}`],
    [`{"servers": {"a": ${entry}}} ${JSON.stringify(request(1, "tools/cal"))}`],
    [`{"mcpServers": {"a": ${entry}}}\n\nSome more words`, "page.md"],
    ['{"mcpServers": {"a": {"type": "http", "url": "https://a.example", "headers": {"X-Pin: tiger": 5}}}}'],
    ['{"mcpServers": {"a": {"command": "a", "env": {"A=tiger": true, "A=tiger": true}}}}', ".mcp.json"],
  ])("of a configuration: %s", (text, name?) => {
    expect([...viewsWith("tiger", text, name), ...viewsWith("707707", text, name)]).toEqual([]);
  });

  test.each([
    exampleText([login({ password: SECRET }), errorResponse(1, -32603, `No login for ann with ${SECRET}`)]),
    exampleText([
      login({ password: SECRET }),
      response(1, { isError: true, content: [{ type: "text", text: `Wrong:\n${SECRET}` }] }),
    ]),
    exampleText([login({ password: SECRET }), { event: "exit", detail: `bad ${SECRET}` }]),
    `Authorization: Bearer ${SECRET}\n${"waiting\n".repeat(200)}Error POSTing to endpoint (HTTP 401): bad ${SECRET}`,
    `API_KEY=${SECRET}\nError POSTing to endpoint (HTTP 401): ${"no ".repeat(64)}${SECRET}`,
    `{"mcpServers": {"a": {"env": {"PIN": "${SECRET}"}}}}\nError POSTing to endpoint (HTTP 401): bad ${SECRET}`,
    exampleText([login({ api_key: SECRET }), response(1, { content: [{ type: "text", text: `Hello ${SECRET}` }] })]),
    exampleText([
      { from: "client", headers: { Authorization: `Bearer ${SECRET}` }, message: login({ note: SECRET }) },
      response(1, { content: [], structuredContent: { seen: [SECRET] } }),
    ]),
    JSON.stringify({ title: `Try ${SECRET}`, task: SECRET, request: login({ api_key: SECRET }) }),
    `// I used ${SECRET}\n${JSON.stringify(login({ api_key: SECRET }))}`,
    exampleText([
      request(1, "tools/call", { name: "a", arguments: { doc_id: SECRET, api_key: SECRET } }),
      response(1, { content: [], structuredContent: { doc_id: SECRET } }),
    ]),
  ])("that the file repeats without its name: %#", (text) => {
    expect(viewsWith(SECRET.slice(0, 4), text)).toEqual([]);
  });

  const LETTERS = "kQzXwRtYpLmNbVcAs";

  test.each([`https://example.com/${LETTERS}`, `${LETTERS}.log`, `${"-".repeat(200)}${LETTERS}`])(
    "that has no digit, and is repeated inside a longer word: %#",
    (word) => {
      const text = exampleText([login({ api_key: LETTERS }), errorResponse(1, -32603, `Cannot open ${word}`)]);
      expect(viewsWith(LETTERS.slice(0, 4), text)).toEqual([]);
    },
  );

  test.each([
    [`db://x/${SECRET}`, `No ${SECRET}`],
    ["db://ann:tigerlily@x", "password=tigerlily"],
  ])("in a view that takes only a part of a message, before any other view has masked it: %s", (uri, words) => {
    const text = exampleText([
      login({ password: SECRET }),
      request(2, "resources/read", { uri }),
      errorResponse(2, -32603, words),
    ]);
    const failure = new CheckedFile(text).troubles(5).find(({ kind }) => kind === "failed");
    expect(failure.exchange.subject).toMatch(/^db:\/\/(?:x\/\[REDACTED\]|ann:\[REDACTED\]@x)$/);
    expect(failure.text.en).toMatch(/-32603: (?:No |password=)\[REDACTED\]$/);
  });

  test.each([
    [{ enum: ["a"] }, "tiger"],
    [{ enum: ["a"] }, `tiger ${"and lion ".repeat(20)}`],
    [{ enum: ["a"] }, 'tiger "and"\nlion'],
    [{ type: "string" }, 707707],
  ])("that a schema refuses: %j %j", (schema, password) => {
    const text = exampleText([...listing({ password: schema }), login({ password })]);
    expect(sentencesOf(text).join()).toContain("[REDACTED]");
    expect(viewsWith(String(password).slice(0, 5), text)).toEqual([]);
  });

  test.each(["tiger", '"tiger', 'tiger"', '"ti"tiger"', "tiger".repeat(9)])("that is mistyped as %s", (written) => {
    const text = JSON.stringify(login({ password: 0 }), null, 1).replace('"password": 0', `"password": ${written}`);
    expect(sentencesOf(text, "a.mcp.json").join()).not.toMatch(/^$|tiger/);
  });
});

describe("a password that is an ordinary word changes no sentence", () => {
  test.each([
    ["postgres", (word) => `POSTGRES_PASSWORD=${word}\nError: spawn postgres-mcp ENOENT`],
    ["postgres", (word) => `POSTGRES_PASSWORD=${word}\nError: spawn postgres ENOENT`],
    ["postgres16", (word) => `POSTGRES_PASSWORD=${word}\nError: spawn postgres16-mcp ENOENT`],
    ["Server", (word) => `password: ${word}\n${NOT_FOUND}`],
    ["npx", (word) => `{"mcpServers": {"a": {"command": "${word}"}}}\n${NOT_FOUND}`],
    ["request", (word) => exampleText([login({ password: word }), response(2, { content: [] })])],
    ["password", (word) => exampleText([...listing({ password: { minLength: 20 } }), login({ password: word })])],
    ["characters", (word) => exampleText([...listing({ password: { minLength: 20 } }), login({ password: word })])],
    ["admin", (word) => exampleText([...listing({ user: { enum: ["ann"] } }), login({ user: "admin", pwd: word })])],
  ])("%s", (word, textWith) => {
    const expected = sentencesOf(textWith("q".repeat(word.length)));
    expect(expected).not.toEqual([]);
    expect(sentencesOf(textWith(word))).toEqual(expected);
  });
});

test("only a secret that is no word, name or number is looked for elsewhere", () => {
  const known = new KnownSecrets(["postgres", "correct horse battery", "12345678", "Summer2024", `Bearer ${SECRET}`]);
  const text = `postgres correct horse battery 12345678 Summer2024-plan Summer2024. Bearer -p${SECRET}`;
  expect(known.findIn(text).map(({ start, end }) => text.slice(start, end))).toEqual(["Summer2024", SECRET]);
});

test("the cheap test lets through every text in which a known secret would be found", () => {
  const secrets = fc.oneof(
    fc.stringMatching(/^[a-zA-Z]{16,24}$/, { size: "max" }),
    fc.stringMatching(/^[\w!#.-]{8,20}$/),
  );
  const around = fc.constantFrom("", " ", "https://x/", ".log", "2026-08-03", "a".repeat(300), "文件");
  fc.assert(
    fc.property(secrets, around, around, (secret, before, after) => {
      const text = before + secret + after;
      fc.pre(new KnownSecrets([secret]).findIn(text).length > 0);
      expect(mayRepeatSecret(text)).toBe(true);
    }),
    { seed: 9, numRuns: 500 },
  );
});

// This would run for minutes if each member were searched together with the whole batch.
test("each member of a long batch is masked by itself", () => {
  const ids = Array.from({ length: 3000 }, (_, id) => id);
  const batch = ids.map((id) => response(id, { content: [{ type: "text", text: `password=${SECRET}${id}` }] }));
  const calls = ids.map((id) => request(id, "tools/call", { name: "login" }));
  const { exchanges } = new CheckedFile(exampleText([calls, batch])).report("en");
  expect(new Set(exchanges.map(({ body }) => body))).toEqual(new Set(["password=[REDACTED]"]));
});
