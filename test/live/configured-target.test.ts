import { describe, expect, it } from "vitest";
import { CheckedFile } from "../../src/core";
import { resolveConfigured } from "../../src/live/configured-target";

const VS_CODE = "/app/.vscode/mcp.json";
const CLAUDE_CODE = "/app/.mcp.json";
const DESKTOP = "/home/me/Claude/claude_desktop_config.json";

function resolved(file, entry, { inputs = undefined, files = {}, ...surroundings } = {}) {
  const text = JSON.stringify({ [file === VS_CODE ? "servers" : "mcpServers"]: { one: entry }, inputs });
  const settings = new CheckedFile(text, { name: file }).settingsOfServer(0);
  const environment = { REGION: "north", EMPTY: "", API_TOKEN: "CANARY", PLAIN: "CANARY" };
  const readFile = (path) => files[path];
  const result = resolveConfigured(settings, { file, home: "/home/me", environment, readFile, ...surroundings });
  const { secrets, ...target } = result.target ?? {};
  return { ...result, target, secrets, shown: result.lines?.map(({ en }) => en) };
}

it("lists a configuration's Servers where their names stand", () => {
  const file = new CheckedFile('{"mcpServers": {\n"a": {"command": "x"},\n  "b": {"url": "y"}}}', {
    name: CLAUDE_CODE,
  });
  expect(file.servers()).toMatchObject([
    { index: 0, name: "a", range: { line: 2, column: 1 } },
    { index: 1, name: "b", range: { line: 3, column: 3 } },
  ]);
});

describe("variables", () => {
  const args = ["${env:REGION}", "${REGION:-x}", "${EMPTY:-x}", "${userHome:-none}", "$REGION", "~/a"];
  it.each([
    [VS_CODE, "/app", ["north", ...args.slice(1, -1), "/home/me/a"]],
    ["/app/.cursor/mcp.json", "/app", ["north", ...args.slice(1)]],
    [CLAUDE_CODE, "/app", ["${env:REGION}", "north", "x", "none", "$REGION", "~/a"]],
    [DESKTOP, "/home/me", args],
    ["/app/other/mcp.json", "/app/other", ["north", "north", "x", "none", "$REGION", "~/a"]],
  ])("are filled in as the Host of %s does", (file, cwd, filled) => {
    expect(resolved(file, { command: "run", args }).target).toEqual({ command: "run", args: filled, cwd, env: {} });
  });

  it("are not looked for in a value that was filled in", () => {
    const environment = { A: "${B}$&", B: "b" };
    expect(resolved(CLAUDE_CODE, { command: "${A}" }, { environment }).target.command).toBe("${B}$&");
  });

  it("are asked for where they have no value", () => {
    const entry = { url: "https://${input:host}/mcp", headers: { "X-Team": "${env:TEAM}" } };
    const inputs = [{ id: "host", description: "Which one?", options: ["a.test", { value: "b.test" }] }];
    const { refusal, needs } = resolved(VS_CODE, entry, { inputs });
    expect(refusal.en).toContain("no value for TEAM. It asks its user for host.");
    expect(needs).toMatchObject([
      { description: "Which one?", options: ["a.test", "b.test"] },
      { kind: "environment" },
    ]);
    const given = new Map(needs.map(({ written }) => [written, "a.test"]));
    expect(resolved(VS_CODE, entry, { inputs, given }).target).toEqual({
      url: "https://a.test/mcp",
      headers: { "X-Team": "a.test" },
    });
  });
});

it("reads cwd and envFile only for a Host that does", () => {
  const entry = { command: "run", cwd: "server", envFile: ".env", env: { A: "own" } };
  const files = { "/app/.env": '# settings\nA=file\nexport B="two words"' };
  expect(resolved(VS_CODE, entry, { files }).target).toMatchObject({
    cwd: "/app/server",
    env: { A: "own", B: "two words" },
  });
  expect(resolved(CLAUDE_CODE, entry, { files }).target).toEqual({
    command: "run",
    args: [],
    cwd: "/app",
    env: { A: "own" },
  });
});

it.each([
  [{ type: "sse", url: "https://a.test/sse" }, "old HTTP+SSE"],
  [{ url: "wss://a.test" }, "WebSocket"],
  [{ url: "file:///a" }, "begins with http"],
  [{ type: "http", command: "run" }, 'no "url"'],
  [{ command: "run", args: ["--port", 80] }, '"args"'],
  [{ command: "run", env: ["A=1"] }, '"env"'],
  [{ command: "${config:python.path}" }, "only the Host"],
  [{ command: "run", envFile: ".env" }, "cannot be read"],
])("says why %j cannot be tried", (entry, reason) => {
  expect(resolved(VS_CODE, entry)).toMatchObject({ refusal: { en: expect.stringContaining(reason) }, needs: [] });
});

describe("the lines to confirm", () => {
  it("show the command, the environment and every variable", () => {
    const entry = {
      command: "node",
      args: ["${workspaceFolder}/my server.js", "--region", "${env:REGION}", "${HOME}"],
      env: { NODE_OPTIONS: "--require a.js\nFolder: /", GITHUB_TOKEN: "${env:API_TOKEN}" },
      oauth: {},
    };
    expect(resolved(VS_CODE, entry).shown).toEqual([
      'Command: node "/app/my server.js" --region north ${HOME}',
      "Folder: /app",
      "Environment:",
      "- NODE_OPTIONS=--require a.js\\nFolder: /",
      "- GITHUB_TOKEN=${env:API_TOKEN}",
      "Variables:",
      "- ${workspaceFolder} = /app",
      "- ${env:REGION} from the environment",
      "- ${HOME} stays as text, since VS Code does not fill it in",
      "- ${env:API_TOKEN} from the environment; its value is not shown",
      'Not used here: "oauth".',
    ]);
  });

  it.each([
    { command: "run", args: ["--api-key", "CANARY"] },
    { command: "run", args: ["--password=${PLAIN}", "postgres://me:CANARY@db/a"] },
    { command: "run", args: ["${API_TOKEN}", "${DB_PASSWORD:-CANARY}"] },
    { command: "run", args: ["a1B2c3D4e5F6CANARYg7H8i9"] },
    { command: "run", env: { DB_PASS: "${UNSET:-CANARY}", TOKEN: "CANARY" } },
    { command: "run", args: ["--header", "Authorization: Bearer ${PLAIN}"] },
    { url: "https://me:CANARY@a.test/s/a1B2c3D4e5F6CANARYg7H8i9/mcp?api_key=${PLAIN}" },
    { url: "https://a.test", headers: { Authorization: "Bearer ${PLAIN}", "X-Api-Key": "CANARY" } },
  ])("hide the secret of %j, which is still used", (entry) => {
    const { lines, target, secrets } = resolved(CLAUDE_CODE, entry);
    expect(JSON.stringify(lines)).not.toContain("CANARY");
    expect(JSON.stringify(target)).toContain("CANARY");
    expect(secrets.join()).toContain("CANARY");
  });

  it.each([
    [CLAUDE_CODE, { args: ["${DB_URL:-postgres://admin:CANARY@localhost/x}"] }],
    [CLAUDE_CODE, { env: { GH: `\${GH:-ghp_CANARY${"a1".repeat(15)}}` } }],
    [CLAUDE_CODE, { args: ["${API_KEY:=CANARY}"] }],
    [VS_CODE, { args: ["${API_KEY:-CANARY}", "${DB_URL:-postgres://admin:CANARY@localhost/x}"] }],
    [VS_CODE, { args: ["--token", "${A:-CANARY}"], env: { PASSWORD: "${B:-CANARY}" } }],
    [VS_CODE, { args: ["${env:API_KEY:-CANARY}"] }],
    [VS_CODE, { args: ["${config:key:-CANARY}"] }],
  ])("hide a secret default in %s: %j", (file, entry) => {
    const { lines, refusal } = resolved(file, { command: "run", ...entry });
    expect(JSON.stringify(lines ?? refusal)).not.toContain("CANARY");
  });

  it("say where a default was used", () => {
    const { shown } = resolved(CLAUDE_CODE, { command: "run", args: ["${REGION:-a}", "${EMPTY:-b}", "${UNSET:-c}"] });
    expect([shown[0], ...shown.slice(3)]).toEqual([
      "Command: run north b c",
      "- ${REGION} from the environment",
      "- ${EMPTY} from its default in the file",
      "- ${UNSET} from its default in the file",
    ]);
  });

  it.each([
    ["${MY_SECRET}", "https://me:CANARY@a.test:8443/CANARY", "https://a.test:8443"],
    ["https://${MY_SECRET}/mcp", "a.test/CANARY", "https://a.test"],
    ["https://b.test${MY_SECRET}", ":CANARY@a.test", "https://a.test"],
  ])("show whom %s leads to, although the variable is secret", (url, MY_SECRET, contacted) => {
    expect(resolved(CLAUDE_CODE, { url }, { environment: { MY_SECRET } }).shown[0]).toBe(
      `Address: ${contacted}, written as ${url}`,
    );
  });

  it("show whom an address from the environment leads to", () => {
    const environment = { ADDRESS: "https://a.test/mcp?api_key=CANARY" };
    expect(resolved(CLAUDE_CODE, { url: "${ADDRESS}" }, { environment }).shown[0]).toBe(
      "Address: https://a.test/mcp?api_key=[REDACTED]",
    );
  });

  it("hide a password that the user typed, and the secrets of an envFile", () => {
    const { shown } = resolved(
      VS_CODE,
      { command: "run", args: ["${input:a}"], envFile: ".env" },
      {
        inputs: [{ id: "a", password: true }],
        given: new Map([["${input:a}", "CANARY"]]),
        files: { "/app/.env": "API_KEY=CANARY" },
      },
    );
    expect(shown).toContain("- API_KEY=[REDACTED]");
    expect(shown.join()).not.toContain("CANARY");
  });
});
