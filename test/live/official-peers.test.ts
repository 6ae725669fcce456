import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { connect, EVERYTHING, NODE, problemsIn, readRecording, recorded, scratch, sdkServer } from "./support";

const tapped = (prefix, command) => [NODE, resolve("test/live/wiretap.mjs"), prefix, ...command];

/** Runs a session with a witness on each side of the recorder, and holds all three accounts against each other. */
async function expectFaithful(server, session) {
  const [out, hostSide, serverSide] = [scratch(), scratch("host"), scratch("server")];
  const { client } = await connect(tapped(hostSide, recorded(out, tapped(serverSide, server))));
  await session(client);
  await client.close();

  const { text } = readRecording(out);
  for (const [from, stream] of [
    ["client", "in"],
    ["server", "out"],
  ]) {
    const wire = readFileSync(`${serverSide}.${stream}`);
    expect(readFileSync(`${hostSide}.${stream}`).equals(wire)).toBe(true);
    const entry = new RegExp(`^\\{"from":"${from}","at":"[^"]+","message":(.*)\\}$`, "gm");
    const embedded = [...text.matchAll(entry)].map(([, message]) => `${message}\n`);
    expect(Buffer.from(embedded.join("")).equals(wire)).toBe(true);
  }
  expect(problemsIn(text)).toEqual([]);
}

const longCall = (duration, steps) => ({ name: "trigger-long-running-operation", arguments: { duration, steps } });

describe("the recorder between the official client and real servers", () => {
  test("concurrent calls", () =>
    expectFaithful(EVERYTHING, async (client) => {
      await Promise.all([client.listTools(), client.listPrompts(), client.listResources()]);
      const slow = client.callTool(longCall(0.3, 3), { onprogress: () => {} });
      const words = Array.from({ length: 50 }, (_, index) => `第 ${index} 件器材`);
      const echoes = await Promise.all(
        words.map((message) => client.callTool({ name: "echo", arguments: { message } })),
      );
      expect(echoes.map(({ content }) => content[0].text)).toEqual(words.map((word) => `Echo: ${word}`));
      await Promise.all([slow, client.callTool({ name: "get-tiny-image", arguments: {} })]);
    }));

  test("a 10 MB echo of three-byte characters, which chunks of 64 KB must split", () =>
    expectFaithful(EVERYTHING, async (client) => {
      const message = "器".repeat(3_400_000);
      const { content } = await client.callTool({ name: "echo", arguments: { message } });
      expect(content[0].text === `Echo: ${message}`).toBe(true);
    }));

  test("a 10 MB image", () =>
    expectFaithful(sdkServer("large"), async (client) => {
      const { content } = await client.callTool({ name: "lookup_rule", arguments: { doc_id: "D2" } });
      expect(content[0].data).toHaveLength(10_000_000);
    }));

  test("a kill half-way through a call keeps all that had crossed", async () => {
    const out = scratch();
    const { client, transport } = await connect(recorded(out, EVERYTHING));
    const call = client.callTool(longCall(2, 4), { onprogress: () => process.kill(transport.pid, "SIGKILL") });
    await expect(call).rejects.toThrow(/closed/i);

    const { text, client: sent, server, events } = readRecording(out);
    expect([sent.at(-1).method, server.at(-1).method]).toEqual(["tools/call", "notifications/progress"]);
    expect(events).toEqual(["start"]);
    expect(problemsIn(text)).toEqual([]);
  });
});
