import { describe, expect, it } from "vitest";
import { exampleText, lookup, notification, response, textResponse } from "../../src/core/lint/examples";
import { complete, modernCall, opening } from "../../src/core/lint/session-examples";
import { FORMATS } from "../logs/formats";
import { check } from "../support/check";
import { found, GAP, RECORDED } from "./support";

const START = { event: "start" };

describe("a gap", () => {
  const faulty = [
    lookup(1),
    textResponse(7),
    notification("notifications/progress", { progressToken: "p", progress: 1 }),
  ];

  it("leaves what was proved before it", () => {
    expect(found([RECORDED, ...opening(), ...faulty, GAP])).toEqual(["error id-mismatch", "error progress-unexpected"]);
  });

  it("weakens what comes after it", () => {
    expect(found([RECORDED, ...opening(), GAP, ...faulty])).toEqual(["info response-orphan"]);
  });

  it("may hold the response to an earlier request, but not to a later one", () => {
    expect(found([...opening(), lookup(1), GAP, { event: "timeout" }])).not.toContain("info request-unanswered");
    expect(found([...opening(), GAP, lookup(1), { event: "timeout" }])).toContain("info request-unanswered");
  });
});

describe("a response that pairs with nothing", () => {
  it.each([
    ["is an error where the session is whole", [...opening(), textResponse(7)], ["error response-orphan"]],
    [
      "is said where the start is missing",
      [lookup(1), lookup(2), textResponse(8), textResponse(9)],
      ["info response-orphan"],
    ],
    [
      "is said where it may answer a dropped request under a used id",
      [...opening(), lookup(1), textResponse(1), GAP, textResponse(1, "D2: b")],
      ["info response-orphan"],
    ],
    [
      "is a mismatch anywhere if only the id's type differs",
      [RECORDED, lookup(2), textResponse("2")],
      ["error id-mismatch"],
    ],
  ])("%s", (_, file, wanted) => expect(found(file)).toEqual(wanted));

  const mcpJam = (...messages) =>
    FORMATS.MCPJam(
      messages.map((message) => ({ from: "method" in message ? "client" : "server", json: JSON.stringify(message) })),
    );

  it("is no error in a list that was searched before it was exported", () => {
    expect(found(mcpJam(...opening(), lookup(1), textResponse(1), textResponse(2)))).toEqual(["info response-orphan"]);
  });

  it("is an error in such a list if the Client had not counted that far", () => {
    expect(found(mcpJam(...opening(), lookup(1), textResponse(9), lookup(2), textResponse(2)))).toEqual([
      "error id-mismatch",
    ]);
  });
});

describe("a log that may lack any message", () => {
  const rulesIn = (...messages) =>
    check(messages.map((message) => `log ${JSON.stringify(message)}`).join("\n")).findings.map(({ rule }) => rule.name);
  const time = "2026-01-01T00:00:00Z";
  const task = { taskId: "t", status: "working", ttl: 1, createdAt: time, lastUpdatedAt: time };

  it("does not blame a request for a result that is nothing like its own", () => {
    expect(rulesIn(lookup(1), response(7, { sum: 3 }))).toEqual(["response-orphan"]);
  });

  it.each([
    ["a task's state", [response(1, task)]],
    ["a list of tasks", [response(1, { tasks: [task] })]],
    ["an empty result before the Server's own", [response(1, {}), textResponse(1)]],
  ])("may hold the Client's response under the id of its own open request: %s", (_, after) => {
    expect(rulesIn(...opening(), lookup(1), ...after)).toEqual(["response-orphan"]);
  });

  it("still shows a wrong result where nothing suggests another request", () => {
    expect(rulesIn(lookup(1), response(1, task))).toContain("field-missing");
    expect(rulesIn(...opening(), lookup(1), response(1, {}))).toContain("field-missing");
  });
});

describe("a request that is still open", () => {
  it("gets a response that arrives after the next process has started", () => {
    const { exchanges, findings } = check(
      exampleText([RECORDED, START, ...opening(), lookup(1), START, ...opening(), textResponse(1)]),
    );
    expect([exchanges[1].link, findings]).toEqual(["matched", []]);
  });

  it("does not get it where the new session's own request may be missing", () => {
    expect(check(exampleText([RECORDED, lookup(1), START, GAP, textResponse(1)])).exchanges[0].link).toBe("unanswered");
  });

  it("in the modern era outlives a handshake on the same channel", () => {
    const progress = notification("notifications/progress", { progressToken: "p", progress: 1 });
    expect(
      found([
        modernCall(1, {}, { progressToken: "p" }),
        modernCall(2),
        complete(2),
        ...opening(),
        progress,
        complete(1),
      ]),
    ).toEqual([]);
  });
});
