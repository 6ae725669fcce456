import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { BEGIN, END, filler, masked, NO_SECRETS, plain, SECRETS } from "../present/secret-samples";
import { problemsIn, readRecording, recorded, run, scratch, script, start } from "./support";

const ECHO = script("process.stdin.pipe(process.stdout)");
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
const onPosix = test.skipIf(process.platform === "win32");

describe("the recorder", () => {
  test("passes every byte on, and embeds each message as it was written", async () => {
    const out = scratch();
    const odd = '{ "jsonrpc":"2.0",  "id":9007199254740993,"id":1.0,"method":"\\u0070ing"}';
    const input = Buffer.concat([
      Buffer.from(`${odd}\r\n\nPantry is open\n{"level":30,"msg":"up"}\n`),
      Buffer.from([0xd7, 0xee, 0xff, 0x0a]),
      Buffer.from(`[${PING}]\n{"id":2,\r"result":{}}\n${PING}\n`),
    ]);
    const { stdout, code } = await run(recorded(out, ECHO), input);
    expect([code, stdout]).toEqual([0, input]);

    const { text, header, client, server, events } = readRecording(out);
    expect(header).toMatchObject({ evidence: "recorded", recording: { format: 2, command: ECHO } });
    expect(text).toContain(`"message":${odd}}\n`);
    expect(text).not.toContain("\r");
    const ping = JSON.parse(PING);
    const strays = ["Pantry is open", '{"level":30,"msg":"up"}', expect.stringContaining("\ufffd")];
    expect(client).toEqual([ping, ...strays, [ping], { id: 2, result: {} }, ping]);
    expect(server).toEqual(client);
    expect(events).toEqual(["start", "exit"]);
  });

  test("masks the secrets in messages, and nothing else", async () => {
    const message = (data) => ({ jsonrpc: "2.0", method: "notifications/message", params: { level: "info", data } });
    // Apart, because a value that was once a secret is masked wherever it comes again.
    for (const samples of [SECRETS, NO_SECRETS]) {
      const out = scratch();
      await run(recorded(out, ECHO), samples.map((text) => `${JSON.stringify(message(plain(text)))}\n`).join(""));
      expect(readRecording(out).server).toEqual(samples.map((text) => message(masked(text))));
    }
  });

  test("masks a private key that is printed over several lines, but not on the wire", async () => {
    const out = scratch();
    const lines = [BEGIN, ...Array(25).fill(`«${filler(64)}»`), PING, "«AB==»", END, "ready"];
    const input = `${plain(lines.join("\n"))}\n`;
    expect((await run(recorded(out, ECHO), input)).stdout.toString()).toBe(input);
    expect(readRecording(out).server).toEqual(lines.map((line) => (line === PING ? JSON.parse(PING) : masked(line))));
  });

  test("keeps a message that is not UTF-8 as text, which gets the one finding", async () => {
    const out = scratch();
    const input = Buffer.from('{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"caf\xe9"}}\n', "latin1");
    const answering = script(`process.stdin.once("data", () => console.log('{"jsonrpc":"2.0","id":1,"result":{}}'))`);
    await run(recorded(out, answering), input);
    const { text, client } = readRecording(out);
    expect(client).toEqual([expect.stringContaining("caf\ufffd")]);
    expect(problemsIn(text)).toEqual(["stray-text"]);
  });

  test("puts a character that was split across chunks together again", async () => {
    const out = scratch();
    const line = Buffer.from('{"jsonrpc":"2.0","method":"器材😀"}\n');
    const { child, finished } = start(recorded(out, ECHO));
    for (const byte of line) {
      child.stdin.write(Buffer.of(byte));
      await once(child.stdout, "data");
    }
    child.stdin.end();
    expect((await finished).stdout).toEqual(line);
    const { client, server } = readRecording(out);
    expect([client[0].method, server[0].method]).toEqual(["器材😀", "器材😀"]);
  });

  test("passes stderr and the exit status on, while the host's end is still open", async () => {
    const out = scratch();
    const { finished } = start(recorded(out, script("console.error('oh no'); process.exit(7)")));
    expect(await finished).toMatchObject({ code: 7, stderr: "oh no\n" });
    expect(readRecording(out).entries.at(-1)).toMatchObject({ event: "exit", detail: "exit 7" });
  });

  onPosix.each(["SIGTERM", "SIGINT", "SIGHUP"])("hands %s to the server, and ends as it does", async (signal) => {
    const idle = "console.log('ready'); setInterval(() => {}, 1000);";
    for (const [handler, ending] of [
      ["", { signal }],
      [`process.on('${signal}', () => process.exit(5));`, { code: 5 }],
    ]) {
      const { child, finished } = start(recorded(scratch(), script(handler + idle)));
      await once(child.stdout, "data");
      child.kill(signal);
      expect(await finished).toMatchObject(ending);
    }
  });

  test("ends with the server, though a process that it left behind holds the pipe", async () => {
    const leaves = `const { pid } = child_process.spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"],
      { stdio: ["ignore", 1, "ignore"] }); console.log(pid); process.exit(4)`;
    const { code, stdout } = await run(recorded(scratch(), script(leaves)));
    process.kill(Number(stdout));
    expect(code).toBe(4);
  });

  test("holds the server back while the host is not reading, and loses nothing", async () => {
    const out = scratch();
    const floods = `const line = "x".repeat(99999) + "\\n"; stream.Readable.from(Array(200).fill(line)).pipe(process.stdout)`;
    const { child, finished } = start(recorded(out, script(floods)));
    await once(child.stdout, "data");
    child.stdout.pause();
    await pause(700);
    expect(statSync(out).size).toBeLessThan(5_000_000);
    child.stdout.resume();
    expect((await finished).stdout.length).toBe(20_000_000);
    expect(readRecording(out).server).toHaveLength(200);
  });

  test("marks a message that was cut off, and a line past the limit, as gaps", async () => {
    const out = scratch();
    const cuts = `process.stdout.write("x".repeat(2 ** 26 + 1) + '\\n${PING}\\n{"jsonrpc":"2.0","id":1,"res')`;
    const { stdout } = await run(recorded(out, script(cuts)));
    expect(stdout.length).toBeGreaterThan(2 ** 26);
    expect(readRecording(out)).toMatchObject({ events: ["start", "gap", "gap", "exit"], server: [JSON.parse(PING)] });
  });

  test("takes a fresh name each time the same command is run", async () => {
    const out = scratch();
    writeFileSync(out, "earlier");
    const runs = await Promise.all([1, 2].map(() => run(recorded(out, ECHO), `${PING}\n`)));
    expect(runs.map(({ stdout }) => String(stdout))).toEqual([`${PING}\n`, `${PING}\n`]);
    expect(readFileSync(out, "utf8")).toBe("earlier");
    expect(readdirSync(dirname(out))).toEqual(["session-2.mcp.jsonl", "session-3.mcp.jsonl", "session.mcp.jsonl"]);
  });

  onPosix("keeps secrets and the environment out of a file that only its owner can read", async () => {
    const out = scratch();
    const line = '{"jsonrpc":"2.0","id":1,"method":"login","params":{"password":"hunter2"}}\ntoken=hunter3\n';
    const command = [...ECHO, "--", "--api-key", "hunter4", "postgres://me:hunter5@db/shop"];
    const { stdout } = await run(recorded(out, command), line, { env: { ...process.env, PLAIN: "hunter6" } });
    expect(String(stdout)).toBe(line);
    expect(readRecording(out).text).not.toContain("hunter");
    expect(statSync(out).mode & 0o777).toBe(0o600);
  });

  test("gives the server its arguments and environment untouched by any shell", async () => {
    const prints = script("console.log(JSON.stringify([...process.argv.slice(1), process.env.PLAIN]))");
    const args = ["$HOME", "a b;c", "*", "--help", "--out"];
    const { stdout } = await run(recorded(scratch(), [...prints, "--", ...args]), "", {
      env: { ...process.env, PLAIN: "kept" },
    });
    expect(JSON.parse(stdout)).toEqual([...args, "kept"]);
  });

  onPosix("keeps the connection when the file cannot grow, and marks what was lost", async () => {
    const out = scratch();
    const input = `${PING}\n{"jsonrpc":"2.0","method":"${"x".repeat(50_000)}"}\n${PING}\n`;
    const limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", ...recorded(out, ECHO)];
    const { code, stdout, stderr } = await run(limited, input);
    expect([code, String(stdout)]).toEqual([0, input]);
    expect(stderr).toContain("The recording is incomplete");
    const { events, client, server } = readRecording(out);
    expect([events, client.length, server.length]).toEqual([["start", "gap", "gap", "exit"], 2, 2]);
  });

  test("keeps a failure to start as a failure", async () => {
    const out = scratch();
    const { code, stdout, stderr } = await run(recorded(out, [scratch("missing-server")]));
    expect([code, stdout.length]).toEqual([2, 0]);
    expect(stderr).toContain("missing-server");
    expect(readRecording(out).events).toEqual(["failure"]);
  });
});
