// Times the live verbs against the official SDK. Run `npm run build`, then `node test/bench/live.mjs`.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WARM_UP = 500;
const CALLS = 3000;
const RUNS = 5;
const SERVER = ["node_modules/@modelcontextprotocol/server-everything/dist/index.js"];
const ECHO = { name: "echo", arguments: { message: "最多能同时借几件器材？" } };

const folder = mkdtempSync(join(tmpdir(), "roundtrip-bench-"));
const out = join(folder, "bench.mcp.jsonl");
const children = [];
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const row = (what, figure) => console.log(`| ${what} | ${figure} |`);

console.log("| What | Median |\n| --- | --- |");
const stdio = (args) => new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" });
await compare(
  "`record` over stdio",
  stdio(SERVER),
  stdio(["dist/cli.js", "record", "--out", out, "--", process.execPath, ...SERVER]),
);

const served = await urlOf("serve", fixtureOf(1), "--port", "0");
const http = (url) => new StreamableHTTPClientTransport(new URL(url));
await compare("`record --url`", http(served), http(await urlOf("record", "--out", out, "--url", served)));

for (const count of [1, 1000, 10_000])
  row(
    `\`test\`, ${count} stdio calls, whole process`,
    timed("test", fixtureOf(count), "--yes", "--", process.execPath, ...SERVER),
  );
row("`test`, 1000 HTTP calls, whole process", timed("test", fixtureOf(1000), "--yes", "--url", served));
row("`probe` over stdio, whole process", timed("probe", "--yes", "--", process.execPath, ...SERVER));
row("`probe` over HTTP, whole process", timed("probe", "--yes", "--url", served));

for (const child of children) child.kill();
rmSync(folder, { recursive: true });

/** The two routes take turns, so that other work on the machine slows both alike. */
async function compare(what, ...transports) {
  const routes = transports.map(() => ({ client: new Client({ name: "bench", version: "1.0.0" }), times: [] }));
  for (const [index, { client }] of routes.entries()) await client.connect(transports[index]);
  for (let call = -WARM_UP; call < CALLS; call++) {
    for (const { client, times } of routes) {
      const started = performance.now();
      await client.callTool(ECHO);
      if (call >= 0) times.push(performance.now() - started);
    }
  }
  await Promise.all(routes.map(({ client }) => client.close()));
  const [direct, recorded] = routes.map(({ times }) => median(times));
  row(`${what}, added to a round trip`, `${(recorded - direct).toFixed(2)} ms, to ${direct.toFixed(2)} ms`);
}

function fixtureOf(count) {
  const path = join(folder, `${count}.mcp.json`);
  const messages = Array.from({ length: count }, (_, id) => [
    { jsonrpc: "2.0", id, method: "tools/call", params: ECHO },
    { jsonrpc: "2.0", id, result: { content: [{ type: "text", text: `Echo: ${ECHO.arguments.message}` }] } },
  ]);
  writeFileSync(path, JSON.stringify({ messages: messages.flat() }, null, 2));
  return path;
}

async function urlOf(...args) {
  const child = spawn(process.execPath, ["dist/cli.js", ...args]);
  children.push(child);
  const [line] = await Promise.race([once(child.stdout, "data"), once(child.stderr, "data")]);
  return /http\S+/.exec(String(line))[0];
}

/** A run that fails throws, so a wrong result is never timed. */
function timed(...args) {
  const times = Array.from({ length: RUNS }, () => {
    const started = performance.now();
    execFileSync(process.execPath, ["dist/cli.js", ...args]);
    return performance.now() - started;
  });
  return `${median(times).toFixed(0)} ms`;
}
