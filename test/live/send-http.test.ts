import { describe, expect, test } from "vitest";
import { check } from "../support/check";
import { lookup, oldLookup } from "./fixtures";
import { atCalls, eventStore, listening, respondingWith, stateless, withSessions } from "./http-servers";
import { errorsIn, problemsIn, sendTo } from "./support";

const TEAM_KEY = "q8Zr2LmX7vKd4TnB9wYc";
const outcomes = (text) => check(text).exchanges.map(({ outcome }) => outcome);

describe("send, over HTTP", () => {
  test.each([
    ["a session, in streams", oldLookup(1), () => withSessions(), "text/event-stream"],
    [
      "a session, in JSON",
      oldLookup(1),
      () => withSessions("answers", { enableJsonResponse: true }),
      "application/json",
    ],
    ["a handshake and no session", oldLookup(1), () => stateless(), "text/event-stream"],
    ["no handshake, in JSON", lookup(1), () => stateless(), "application/json"],
    ["no handshake, in streams", lookup(1), () => stateless("answers", { responseMode: "sse" }), "text/event-stream"],
  ])("%s", async (_, request, server, type) => {
    const { status, text, entries } = await sendTo(await listening(server()), request);
    expect([status, problemsIn(text)]).toEqual(["all-results", []]);
    expect(entries.at(-1)).toMatchObject({ status: 200, headers: { "content-type": type }, message: { id: 1 } });
  });

  test("repeats the session id and the revision, ends the session, and records no id", async () => {
    const target = await listening(withSessions());
    const { text } = await sendTo(target, oldLookup(1));
    const id = target.seen[1].headers["mcp-session-id"];
    expect(
      target.seen.map(({ verb, headers }) => [verb, headers["mcp-session-id"], headers["mcp-protocol-version"]]),
    ).toEqual([["POST", undefined, undefined], ...["POST", "POST", "DELETE"].map((verb) => [verb, id, "2025-11-25"])]);
    expect(text).not.toContain(id);
  });

  test("repeats an argument in the header that the tool's definition asks for", async () => {
    const target = await listening(stateless());
    expect((await sendTo(target, lookup(1, "规则 2"))).status).toBe("all-results");
    expect(target.seen.at(-1).headers).toMatchObject({
      "mcp-name": "lookup_rule",
      "mcp-param-document": `=?base64?${Buffer.from("规则 2").toString("base64")}?=`,
    });
  });

  test("answers a Server's requests in the middle of a stream", async () => {
    const { server, text } = await sendTo(await listening(withSessions("asks")), oldLookup(1));
    expect([server.at(-1).result.content[0].text, errorsIn(text)]).toEqual(["D2: -32601", []]);
  });

  test("takes up a stream that the Server ends early, and does not send the call again", async () => {
    const target = await listening(withSessions("ends-its-stream", { eventStore: eventStore(), retryInterval: 100 }));
    const { server, text } = await sendTo(target, oldLookup(1));
    expect([server.at(-1).result.content[0].text, problemsIn(text)]).toEqual(["D2: after the pause", []]);
    expect(target.seen.map(({ verb }) => verb)).toEqual(["POST", "POST", "POST", "GET", "DELETE"]);
  });

  test("sends the user's headers, and records no secret from them or from the URL", async () => {
    const target = await listening(stateless("repeats-its-key"));
    const url = `${target.url}?profile=${TEAM_KEY.toLowerCase()}x9Z`;
    const { text, status } = await sendTo(
      { url, headers: { "X-Team": TEAM_KEY, Authorization: "Bearer hunter2" } },
      lookup(1),
    );
    expect([status, target.seen[0].headers.authorization]).toEqual(["all-results", "Bearer hunter2"]);
    expect(text).not.toMatch(new RegExp(`${TEAM_KEY}|hunter2`, "i"));
  });
});

describe("a failure over HTTP gets one finding, which names the cause", () => {
  const challenge = (value) => ({ "www-authenticate": value });
  test.each([
    [
      respondingWith(
        401,
        challenge('Bearer resource_metadata="https://mcp.example/.well-known/oauth-protected-resource"'),
      ),
      /HTTP 401.*wants a token.*OAuth.*mcp\.example\/\.well-known/,
    ],
    [
      respondingWith(401, challenge('Bearer error="invalid_token", error_description="Token has expired"'), "{}"),
      /missing, wrong or expired.*"Token has expired"/,
    ],
    [respondingWith(403, challenge('Bearer error="insufficient_scope", scope="files:write"')), /scope "files:write"/],
    [respondingWith(401, challenge('Basic realm="staff"')), /user name and a password/],
    [
      respondingWith(404, {}, "<!DOCTYPE html><title>Error</title><pre>Cannot POST /mcp</pre>"),
      /HTTP 404.*Cannot POST \/mcp/,
    ],
    [respondingWith(200, { "content-type": "text/html" }, "<html></html>"), /not respond as an MCP Server.*text\/html/],
    [respondingWith(200, { "content-type": "text/event-stream" }, ": hello\n\n"), /ended without an MCP response/],
    [(request) => request.socket.destroy(), /socket hang up|ECONNRESET/],
    [() => {}, /gave up waiting for the response to initialize/],
  ])("%#", async (handle, cause) => {
    const { status, text, client } = await sendTo(await listening(handle), oldLookup(1), { timeoutSeconds: 1 });
    expect(status).toMatch(/failure|timeout/);
    expect([errorsIn(text), client.length]).toEqual([[expect.stringMatching(cause)], 1]);
  });

  test("nothing is listening", async () => {
    const target = await listening(() => {});
    await target.close();
    expect(errorsIn((await sendTo(target, lookup(1))).text)).toEqual([expect.stringContaining("Nothing is listening")]);
  });

  test("the address says https, and the Server does not", async () => {
    const { url } = await listening(stateless());
    const { text } = await sendTo({ url: url.replace("http", "https"), headers: {} }, lookup(1));
    expect(errorsIn(text)).toEqual([expect.stringContaining("begins with https://")]);
  });

  test("a Server that dies in a call is not asked again", async () => {
    const dies = (request, response) => {
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(": working\n\n", () => request.socket.destroy());
    };
    const target = await listening(atCalls(dies));
    const { status, summary, text } = await sendTo(target, [lookup(1), lookup(2)]);
    expect([status, summary]).toEqual(["failure", expect.stringMatching(/outcome is unknown.*1 request unsent/)]);
    expect(errorsIn(text)).toHaveLength(1);
    expect(target.seen.filter(({ headers }) => headers["mcp-name"])).toHaveLength(1);
  });

  test("a refused call does not keep the next from being sent", async () => {
    const { status, text } = await sendTo(await listening(atCalls(respondingWith(429))), [lookup(1), lookup(2)]);
    expect([status, outcomes(text).slice(-2)]).toEqual(["some-errors", ["refused", "refused"]]);
  });

  test("a response under another id is paired by its POST", async () => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: "1", result: { resultType: "complete", content: [] } });
    const { text } = await sendTo(
      await listening(atCalls(respondingWith(200, { "content-type": "application/json" }, body))),
      lookup(1),
    );
    expect(problemsIn(text)).toEqual(["id-mismatch"]);
  });

  test("the HTTP rules judge the recording", async () => {
    const { text } = await sendTo(await listening(atCalls(respondingWith(202))), lookup(1));
    expect(errorsIn(text)).toEqual([expect.stringContaining("status 202")]);
  });
});

describe("a redirect", () => {
  test("is followed within the origin", async () => {
    const [moved, serves] = [respondingWith(307, { location: "/mcp/" }), withSessions()];
    const target = await listening((request, response) => (request.url === "/mcp" ? moved : serves)(request, response));
    const { status, text } = await sendTo(target, oldLookup(1));
    expect([status, problemsIn(text)]).toEqual(["all-results", []]);
  });

  test.each([301, 302, 307, 308])("with %i to another origin is reported, and nothing goes there", async (code) => {
    const other = await listening(stateless());
    const target = await listening(respondingWith(code, { location: `${other.url}?state=hunter2` }));
    const { text } = await sendTo({ ...target, headers: { "x-team": TEAM_KEY } }, oldLookup(1));
    expect([other.seen, errorsIn(text)]).toEqual([[], [expect.stringContaining(`points to "${other.url}"`)]]);
    expect(text).not.toContain("hunter2");
  });

  test("in a circle ends", async () => {
    const { status } = await sendTo(await listening(respondingWith(307, { location: "/mcp" })), oldLookup(1));
    expect(status).toBe("failure");
  });
});
