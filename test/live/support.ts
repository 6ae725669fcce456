import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { CheckedFile } from "../../src/core";
import { planSending, prepareTest, send } from "../../src/live/index";
import { check } from "../support/check";

export const NODE = process.execPath;
export const CLI = resolve("dist/cli.js");
export const EVERYTHING = [NODE, resolve("node_modules/@modelcontextprotocol/server-everything/dist/index.js")];

/** The command of a small server on the official SDK that behaves, or misbehaves, in the way named. */
export const sdkServer = (...behaviour) => [NODE, resolve("test/live/sdk-server.mjs"), ...behaviour];
export const script = (source) => [NODE, "-e", source];
export const recorded = (out, command) => [NODE, CLI, "record", "--out", out, "--", ...command];

/** A path in a folder that lasts as long as the test. */
export function scratch(name = "session.mcp.jsonl") {
  const folder = mkdtempSync(join(tmpdir(), "roundtrip-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}

export function start([command, ...args], options = {}) {
  const child = spawn(command, args, options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [stdout, stderr] = [[], []];
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  child.stderr.on("data", (chunk) => stderr.push(chunk));
  const finished = once(child, "close").then(([code, signal]) => ({
    code,
    signal,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr).toString(),
  }));
  return { child, finished };
}

export function run(command, input: string | Buffer = "", options = {}) {
  const { child, finished } = start(command, options);
  child.stdin.end(input);
  return finished;
}

export function readRecording(path) {
  const text = readFileSync(path, "utf8");
  const [header, ...entries] = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const from = (side) => entries.filter((entry) => entry.from === side).map((entry) => entry.message ?? entry.text);
  const events = entries.flatMap((entry) => entry.event ?? []);
  return { text, header, entries, events, client: from("client"), server: from("server") };
}

/** The official client, connected to a command or a URL. */
export async function connect(where, revision = "2025-11-25") {
  const mode = { "2026-07-28": { pin: revision }, auto: "auto" }[revision];
  const options = mode ? { versionNegotiation: { mode } } : {};
  const client = new Client({ name: "test-client", version: "1.0.0" }, options);
  const transport =
    typeof where === "string"
      ? new StreamableHTTPClientTransport(new URL(where))
      : new StdioClientTransport({ ...targetOf(where), stderr: "ignore", maxBufferSize: 2 ** 25 });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return { client, transport };
}

export const problemsIn = (text) =>
  check(text)
    .findings.filter(({ severity }) => severity !== "info")
    .map(({ rule }) => rule.name);

export const errorsIn = (text) =>
  check(text)
    .file.findings()
    .filter(({ severity }) => severity === "error")
    .map(({ rule, message }) => `${rule}: ${message.en}`);

export const targetOf = ([command, ...args]) => ({ command, args });

const fileOf = (content) => new CheckedFile(typeof content === "string" ? content : JSON.stringify(content, null, 1));

/** `send`, in this process. */
export async function sendTo(target, content, options = {}) {
  const sent = await send(planSending(fileOf(content).outgoing()), {
    target,
    out: scratch(),
    language: "en",
    ...options,
  });
  return { status: sent.status, summary: sent.summary.en, ...readRecording(sent.path) };
}

/** `test` of one file, in this process. */
export async function testOn(target, content, options = {}) {
  const result = await prepareTest(fileOf(content)).run(target, { language: "en", ...options });
  return { ...result, said: result.differences.map(({ message }) => message.en) };
}
