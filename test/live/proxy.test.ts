import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { check } from "../support/check";
import { lookup } from "./fixtures";
import { atCalls, listening, respondingWith, stateless, withSessions } from "./http-servers";
import { CLI, connect, errorsIn, NODE, problemsIn, readRecording, run, scratch, start, testOn } from "./support";

const CALL = { name: "lookup_rule", arguments: { doc_id: "D2" } };

async function proxyTo({ url }, ...more) {
  const out = scratch();
  const { child, finished } = start([NODE, CLI, "record", "--out", out, "--url", url, "--lang", "en", ...more]);
  const [line] = await once(child.stderr, "data");
  return { out, child, finished, url: /http\S+/.exec(String(line))![0] };
}

async function post(url, headers = {}) {
  const [response] = await once(request(url, { method: "POST", headers }).end(JSON.stringify(lookup(1))), "response");
  return response.resume();
}

describe("the recording proxy, between the official Client and Server", () => {
  test.each([
    ["2025-11-25", withSessions],
    ["2025-11-25", stateless],
    ["2026-07-28", stateless],
  ])("in %s, two Clients at once give a clean recording, which then tests the Server", async (revision, server) => {
    const target = await listening(server());
    const { url, out, child, finished } = await proxyTo(target);
    const clients = await Promise.all([connect(url, revision), connect(url, revision)]);
    for (const { client } of clients) await client.listTools();
    const results = await Promise.all(clients.map(({ client }) => client.callTool(CALL)));
    expect(results.map(({ content }) => content[0].text)).toEqual(Array(2).fill("D2：最多同时借两件器材。"));
    child.kill("SIGINT");
    expect((await finished).code).toBe(0);

    const { text } = readRecording(out);
    expect(revision === "2026-07-28" ? check(text).findings : problemsIn(text)).toEqual([]);
    expect(check(text).exchanges.map(({ outcome }) => outcome)).toEqual(Array(6).fill("result"));
    expect((await testOn(target, text)).said).toEqual([]);
    expect((await testOn(await listening(server("changed")), text)).said).toEqual(
      Array(2).fill(expect.stringContaining('got "WRONG"')),
    );
  });

  test("a Client that falls back to a handshake gives a clean recording, which passes", async () => {
    const target = await listening(withSessions());
    const { url, out } = await proxyTo(target);
    await (await connect(url, "auto")).client.callTool(CALL);
    const { text } = readRecording(out);
    expect([problemsIn(text), check(text).file.summary().failedCount]).toEqual([[], 0]);
    expect(await testOn(target, text)).toMatchObject({ said: [], remark: { en: "Compared 2 responses." } });
  });

  test("passes a Server's requests on while its stream is open", async () => {
    const { url, out } = await proxyTo(await listening(withSessions("asks")));
    const { client } = await connect(url);
    expect((await client.callTool(CALL)).content[0].text).toBe("D2: -32601");
    expect(errorsIn(readRecording(out).text)).toEqual([]);
  });

  test("has written a call down while it hangs, and gives up when the Host does", async () => {
    let hasEnded = false;
    const { url, out } = await proxyTo(
      await listening(atCalls((_, response) => response.on("close", () => (hasEnded = true)))),
    );
    const { client } = await connect(url, "2026-07-28");
    const giveUp = new AbortController();
    const call = client.callTool(CALL, { signal: giveUp.signal }).catch(() => "gave up");
    await expect.poll(() => readRecording(out).client.at(-1).method).toBe("tools/call");
    giveUp.abort();
    expect(await call).toBe("gave up");
    await expect.poll(() => [hasEnded, readRecording(out).events]).toEqual([true, ["cancel"]]);
  });
});

describe("the recording proxy", () => {
  test("refuses a foreign Origin or Host, and adds the user's headers to the rest", async () => {
    const target = await listening(respondingWith(401, { "www-authenticate": 'Bearer error="invalid_token"' }));
    const { url, out } = await proxyTo(target, "--header", "Authorization: Bearer hunter2");
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    for (const headers of [{ origin: "https://elsewhere.example" }, { host: "elsewhere.example" }])
      expect((await post(url, headers)).statusCode).toBe(403);
    expect(target.seen).toEqual([]);

    const { statusCode, headers } = await post(url);
    expect([statusCode, headers["www-authenticate"]]).toEqual([401, 'Bearer error="invalid_token"']);
    expect(target.seen).toMatchObject([{ headers: { authorization: "Bearer hunter2" } }]);
    await expect.poll(() => errorsIn(readRecording(out).text)).toEqual([expect.stringContaining("wrong or expired")]);
    expect(readRecording(out).text).not.toContain("hunter2");
  });

  test("neither follows a redirect to another origin nor hands it to the Host, and outlives its Server", async () => {
    const other = await listening(stateless());
    const target = await listening(respondingWith(307, { location: other.url }));
    const { url, out } = await proxyTo(target);
    const { statusCode, headers } = await post(url);
    expect([statusCode, headers.location, other.seen]).toEqual([502, undefined, []]);
    await target.close();
    expect((await post(url)).statusCode).toBe(502);
    expect(readRecording(out).events).toEqual(["failure"]);
  });

  test("says that its port is taken", async () => {
    const { url } = await listening(() => {});
    const { code, stderr } = await run([
      NODE,
      CLI,
      "record",
      "--out",
      scratch(),
      "--url",
      url,
      "--port",
      new URL(url).port,
      "--lang",
      "en",
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Another program is using port")]);
  });
});
