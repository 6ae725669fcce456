import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectLesson } from "../../src/classroom/lesson-check/inspect-lesson";
import { planOf, practiceOf } from "../../src/classroom/lesson/exercise";
import { readLesson } from "../../src/classroom/lesson/read";
import { draftLesson } from "../../src/classroom/new-lesson/draft";
import { CheckedFile } from "../../src/core";
import { Replay } from "../../src/live/serve/replay";
import { servedFrom } from "../../src/live/serve/served-files";
import { lessonFixture } from "../support/lesson";
import { describeWithShared, sharedPath } from "../support/shared";

function draftOf(source: string) {
  const text = draftLesson(new CheckedFile(source, { holdBack: "exercise" }), {
    id: "draft",
    name: "stem",
    language: "en",
  });
  expect(inspectLesson(text)).toEqual([]);
  const lesson = readLesson(text).value!;
  return { text, lesson, steps: lesson.steps.map(({ id }) => id) };
}

/** What the lesson's own material gives to each of its real calls. */
function realResults(lesson) {
  const steps = lesson.steps.filter(({ exercise }) => exercise?.realCall);
  return steps.map((step) => {
    const replay = new Replay(servedFrom([{ name: "a", file: new CheckedFile(practiceOf(lesson, "en")!) }], "en"));
    return replay.respond(JSON.parse(planOf(lesson, step, "en")!.goal).request, {}).result;
  });
}

const said = (text, more = {}) => ({ content: [{ type: "text", text }], ...more });
const tool = (name, description) => ({
  name,
  description,
  inputSchema: { type: "object", properties: { city: { type: "string" } } },
});
const RECORDING = [
  [
    "initialize",
    { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "c", version: "1" } },
    { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "weather", version: "1" } },
  ],
  [
    "tools/list",
    {},
    { tools: [tool("forecast", "Tells `tomorrow's weather"), tool("alerts", "Lists storm warnings")] },
  ],
  ["tools/call", { name: "alerts", arguments: { city: "Oslo", api_key: "hunter2-Zq81" } }, said("None")],
  ["tools/call", { name: "forecast", arguments: { city: "Oslo" } }, said("Snow")],
  ["tools/call", { name: "forecast", arguments: { city: "Lima" } }, said("Sunshine")],
  ["tools/call", { name: "forecast", arguments: { city: "Atlantis" } }, said("No such city", { isError: true })],
]
  .flatMap(([method, params, result], id) => [
    { id, method, params },
    { id, result },
    ...(id === 0 ? [{ method: "notifications/initialized" }] : []),
  ])
  .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
  .join("\n");

test("a recording gives a tour of its Server, whose real calls get the recorded responses", () => {
  const { text, lesson, steps } = draftOf(RECORDING);
  expect(lesson.title).toEqual({ en: "Getting to know weather", zh: "认识 weather" });
  expect(steps).toEqual([
    "tools",
    "reading",
    "first-call",
    "other-argument",
    "argument",
    "request-id",
    "another-call",
    "own-words",
  ]);
  expect(realResults(lesson)).toEqual([said("Snow"), said("Sunshine")]);
  expect(text).not.toContain("hunter2");
});

test("a fixture's permission and label are asked about", () => {
  const { lesson } = draftOf(lessonFixture());
  expect(
    planOf(
      lesson,
      lesson.steps.find(({ id }) => id === "first-call")!,
      "en",
    )!.checks,
  ).toHaveLength(4);
});

test.each(["round-2-request-id", "round-3-permission"])("%s gives a lesson about its fault", (name) => {
  const { text, steps } = draftOf(lessonFixture(name));
  expect(steps).toEqual(["as-it-stands", "own-words"]);
  expect(text.includes("最多同时借两件")).toBe(name !== "round-3-permission");
});

test("an exercise, and a text with no request, give none", () => {
  expect(() => draftOf(lessonFixture().replace('"title"', '"exercise": "a", "title"'))).toThrow(/predict/i);
  expect(() => draftOf("hello")).toThrow(/has none/);
});

describeWithShared("cases/traffic", "real recordings", () => {
  test.each(readdirSync(sharedPath("cases/traffic")).filter((name) => name.endsWith(".jsonl")))("%s", (name) => {
    const { lesson } = draftOf(readFileSync(sharedPath("cases/traffic", name), "utf8"));
    for (const result of realResults(lesson)) expect(JSON.stringify(result)).not.toContain("stored responses");
  });
});
