import { describe, expect, it } from "vitest";
import { CheckedFile } from "../../src/core";
import { read } from "../../src/core/formats/read";

const local = { command: "node", args: ["a.js"], env: { PORT: 80 } };
const remote = { type: "http", url: "https://example.com/mcp", headers: { A: "b" } };
const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const isConfiguration = (text: string, name?: string) => read(text, { name }).kind === "configuration";

describe("a configuration", () => {
  it.each([
    pretty({ mcpServers: {} }),
    pretty({ mcp_servers: { local } }),
    pretty({ servers: { remote }, inputs: [] }),
    pretty({ "editor.tabSize": 2, mcp: { servers: { local } } }),
    pretty({ projects: { "/a": { mcpServers: { local } } } }),
    pretty({ local, remote }),
    pretty(local),
    `// Mine\n${pretty({ mcpServers: { local } })}`,
    pretty({ mcpServers: { local } }).slice(1, -1),
    pretty({ mcpServers: { local } }).replace('"node",', '"node"'),
  ])("is known by its shape: %s", (text) => {
    expect(isConfiguration(text)).toBe(true);
  });

  it.each([
    "[info] Starting server with command: python a.py",
    "Hello,\nthe url: is wrong {again}",
    '{"level":30,"url":"/mcp"}\n{"level":30,"url":"/mcp"}\n{"level":30,"ur',
    pretty({ repository: { type: "git", url: "https://example.com/a.git" } }),
    pretty({ openapi: "3.1.0", servers: [{ url: "https://example.com" }] }),
    pretty([{ id: "a", references: [{ url: "https://example.com" }] }]),
    `${pretty({ mcpServers: { local } })}\n2026-03-02 08:18:00 [error] spawn node ENOENT`,
    pretty({ jsonrpc: "2.0", id: 1, result: { mcpServers: { local } } }),
  ])("is not any text with a url or a command: %s", (text) => {
    expect(isConfiguration(text)).toBe(false);
  });

  const mistaken = pretty({ mcpServers: { a: { command: "node", args: "a.js" } } });
  const rulesIn = (text, name?) => new CheckedFile(text, { name }).report("en").findings.map(({ rule }) => rule);

  it.each([
    `${mistaken}\nIt does not work`,
    `${mistaken} 连不上，是不是 \${HOME} 的问题？`,
    `config: ${mistaken}`,
    `I get an error with this:\n\n\`\`\`json\n${mistaken}\n\`\`\`\n\nWhy? See https://example.com/a`,
  ])("is checked with a remark around it: %s", (text) => {
    expect(rulesIn(text)).toEqual(["configuration-value-type"]);
    expect(rulesIn(text, "mine.json")).toContain("json-syntax");
  });

  it.each(["\n\nThen I tried this:\n\n", " 又改成了 ", "\n```\nor\n```json\n"])(
    "is checked twice with %j between two",
    (words) => {
      const good = JSON.stringify({ mcpServers: { a: local } });
      expect(rulesIn(good + words + mistaken)).toEqual(["configuration-value-type"]);
      expect(rulesIn(`Mine: ${mistaken}${words}${good}${words}${mistaken}`)).toHaveLength(2);
      expect(rulesIn(`${good}\nIt says spawn node ENOENT${words}${good}`)).toEqual(["command-not-found"]);
    },
  );

  it("does not hide a failure that its remark tells of", () => {
    expect(rulesIn(`${mistaken}\nIt says spawn node ENOENT`)).toContain("command-not-found");
  });

  it("is known by its name, unless it holds messages", () => {
    const text = pretty({ preferences: {} });
    expect(isConfiguration(text)).toBe(false);
    expect(isConfiguration(text, "C:\\Claude\\claude_desktop_config.json")).toBe(true);
    expect(isConfiguration(pretty({ messages: local }), ".mcp.json")).toBe(true);
    expect(isConfiguration(pretty({ mcpServers: { a: { env: { jsonrpc: "2.0" } } } }), ".mcp.json")).toBe(true);
    expect(isConfiguration(pretty({ id: 1, method: "ping" }), ".mcp.json")).toBe(false);
    expect(isConfiguration(pretty({ request: { method: "ping" } }), ".mcp.json")).toBe(false);
  });

  it("gives each entry its Host, its settings and its place", () => {
    const text = pretty({ mcpServers: { local }, servers: { remote }, inputs: [{ id: "key" }] });
    const [first, second] = read(text, { name: "a/.mcp.json" }).configuration?.lists ?? [];
    expect(first).toMatchObject({
      host: "Claude Code",
      entries: [{ name: "local", command: "node", args: ["a.js"], env: new Map([["PORT", "80"]]) }],
    });
    expect(second).toMatchObject({ host: "Visual Studio", inputs: [{ id: "key" }], entries: [{ url: remote.url }] });
    expect(second?.entries[0]?.nameSpan.start).toBe(text.indexOf('"remote"'));
  });
});
