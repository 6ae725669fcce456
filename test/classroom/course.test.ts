// The verdicts and keys that the course was designed to teach. The lessons' files hold none of them.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { writeHandIn } from "../../src/classroom/hand-in/format";
import { checksOf, isAsked, planOf, solvedValuesOf, textOfFixture } from "../../src/classroom/lesson/exercise";
import { select } from "../../src/classroom/lesson/marks";
import { Places } from "../../src/classroom/lesson/places";
import { valuesOf, withValues } from "../../src/classroom/lesson/values";
import { gather } from "../../src/classroom/review/gather";
import { reviewPage } from "../../src/classroom/review/page";
import { reviewOf } from "../../src/classroom/review/review";
import { CheckedFile } from "../../src/core";
import { COURSE, handIns, shippedLesson } from "../bench/hand-ins";
import { markKeyOf } from "./mark-key";

/** For each exercise: its verdicts (Pass, Fail, Unchecked) or its right marks, and then every finding in its file. */
const EXPECTED = {
  "borrowing-rules": {
    "two-ids": ["request.id", "response.id", "request.params.arguments.doc_id"],
    default: ["PPPP"],
    "request-id": ["PPFU", "id-mismatch"],
    permission: ["PFUU", "permission-denied"],
    document: ["PPPF", "doc-id-mismatch"],
    "on-your-own": ["PPPP"],
    "response-id": ["PPFU", "id-mismatch"],
    "outside-instruction": ["PPPP"],
    "real-call": ["PPPF", "doc-id-mismatch"],
    "send-mail": ["FUPP", "tool-unknown"],
    "is-error": ["PPPU"],
    relabel: ["PPPP"],
  },
  "course-material": {
    "first-look": [
      "messages[5].id",
      "messages[6].id",
      "messages[5].params.arguments.course_id",
      "messages[6].result.structuredContent.course_id",
      "no. 3 `notifications/initialized`",
    ],
    handshake: ["no. 3 `tools/list`", "initialized-missing"],
    capabilities: ["messages[1].result.capabilities.tools", "messages[4].result.tools[0].name"],
    undeclared: ["no. 6 `prompts/get, prepare_lesson`", "capability-undeclared"],
    "other-tool": ["FUPP", "tool-unknown"],
    "other-course": ["PPPF", "doc-id-mismatch"],
    sources: [],
  },
  "two-servers": {
    pairing: ["no. 4 (response) `tickets`"],
    monitor: ["no. 2 `tools/call, get_service_health, monitor`", "no. 3 (response) `monitor`"],
    "service-name": ["FPPU", "tool-arguments-invalid"],
    "write-schema": ["field-missing"],
    "read-only": ["PFUU", "permission-denied"],
    "server-asks": ["no. 2 `elicitation/create, tickets`", "no. 3 (response) `tickets`"],
  },
  "leave-balance": {
    evidence: ["no. 3 (response)", "not-mcp"],
    quotes: ["FPPU", "tool-arguments-invalid"],
    "old-year": ["PPPU"],
    "extra-argument": ["FPPU", "tool-arguments-invalid"],
    outcomes: ["request-unanswered"],
    "returned-text": ["PFUU", "permission-denied"],
  },
  "orders-review": {
    "no-handshake": ["protocolVersion", "clientCapabilities"].map(
      (key) => `messages[0].params._meta.io.modelcontextprotocol/${key}`,
    ),
    lists: ["field-missing", "field-invalid", "field-missing", "field-missing"],
    days: ["FUPU", "field-invalid"],
    "error-code": ["error-code-reserved"],
    "read-only": ["PFUU", "permission-denied"],
    headers: ["messages[0].headers.Mcp-Name", "messages[0].message.params.name", "http-header-mismatch"],
    deprecated: ["deprecated-feature"],
  },
};

const rulesIn = (text) => new CheckedFile(text).findings().map(({ rule }) => rule);
const marksOf = ({ questions = [] }) => questions.filter(({ kind }) => kind === "mark");

test("the course is every shipped lesson, in order, with its planned minutes", () => {
  expect(readdirSync("fixtures/lessons")).toEqual(COURSE.map((id) => `${id}.lesson.json`).sort());
  const minutesOf = ({ steps }) =>
    steps.reduce((sum, { optional, teacher }) => sum + (optional ? 0 : teacher.minutes), 0);
  expect(COURSE.map((id) => shippedLesson(id)).map((lesson) => [lesson.order, minutesOf(lesson)])).toEqual([
    [1, 60],
    [2, 45],
    [3, 45],
    [4, 40],
    [5, 50],
  ]);
});

describe.each(COURSE)("%s", (id) => {
  const lesson = shippedLesson(id);
  const exercises = lesson.steps.filter(({ exercise }) => exercise);

  test("its file is named by its id, by which the review finds it", () => expect(lesson.id).toBe(id));

  test.each(["en", "zh"])("the checker gives the designed verdicts and keys, in %s", (language) => {
    const actual = exercises.map((step) => {
      const { start, goal, request, checks } = planOf(lesson, step, language);
      const verdicts =
        checks.length > 0
          ? Object.values(checksOf(goal, request))
              .map(({ state }) => state[0].toUpperCase())
              .join("")
          : [];
      const key = marksOf(step).flatMap((question) => markKeyOf(question, new Places(start)));
      return [
        step.id,
        [verdicts, key.map(({ path, label }) => (path.endsWith("]") ? label.en : path)), rulesIn(goal)].flat(),
      ];
    });
    expect(Object.fromEntries(actual)).toEqual(EXPECTED[id]);
  });

  test("each repair can be finished, and each wrong mark that it names is there and is wrong", () => {
    for (const step of exercises) {
      const plan = planOf(lesson, step, "zh");
      const solved = textOfFixture({ ...valuesOf(plan.start), ...solvedValuesOf(lesson, step, "zh") });
      if (plan.repair) expect([isAsked(plan, plan.start), isAsked(plan, solved)]).toEqual([false, true]);
      const places = new Places(plan.start);
      for (const { answer, wrong = [] } of marksOf(step).flatMap(({ roles }) => roles)) {
        const right = answer.flatMap((selector) => select(selector, places));
        for (const found of wrong.flatMap(({ at }) => at).map((selector) => select(selector, places)))
          expect(found.filter((place) => !right.includes(place))).not.toEqual([]);
      }
    }
  });

  test("a class's hand-ins are read back, and every step is reviewed against its key", async () => {
    const texts = handIns(8, 1, lesson).map((handIn) => Buffer.from(writeHandIn(handIn)));
    const list = () => texts.map((_, index) => ({ name: String(index), isFolder: false }));
    const review = reviewOf(await gather({ list, read: (name) => texts[name], sizeOf: () => 1 }), [lesson]);
    const [{ students, hasKeys, steps, confusions }] = review.lessons;
    expect([students.length, hasKeys, review.unreadable]).toEqual([8, true, []]);
    expect(steps.filter(({ absent }) => absent.length === 8)).toEqual([]);
    expect(reviewPage(review, "zh")).toContain(confusions[0].text.zh);
  });
});

describe("what the takeaways say of other answers", () => {
  const changed = (id, stepId, values) => {
    const lesson = shippedLesson(id);
    const plan = planOf(
      lesson,
      lesson.steps.find((step) => step.id === stepId),
      "en",
    );
    return { plan, text: textOfFixture(withValues(valuesOf(plan.start), values)) };
  };
  const isRepair = (...given) => {
    const { plan, text } = changed(...given);
    return isAsked(plan, text);
  };

  test.each([
    [{ type: "object" }, false],
    [{ type: "object", properties: { service: { enum: ["payments"] } } }, false],
    [{ type: "object", required: ["service"] }, false],
    [{ type: "object", properties: { service: { const: "payments" } }, required: ["service"] }, true],
  ])("the schema %j is a repair: %s", (schema, expected) => {
    expect(isRepair("two-servers", "write-schema", { "messages[1].result.tools[0].inputSchema": schema })).toBe(
      expected,
    );
  });

  test("another error code clears the error too", () => {
    expect(isRepair("orders-review", "error-code", { "messages[1].error.code": -32603 })).toBe(true);
  });

  test.each(["public", "private"])("the scope %s is valid", (scope) => {
    expect(rulesIn(changed("orders-review", "days", { "messages[1].result.cacheScope": scope }).text)).toEqual([]);
  });

  test.each([
    [5, true],
    [6, false],
  ])("booking again with the id %i is reported: %s", (id, expected) => {
    const values = valuesOf(changed("leave-balance", "outcomes", {}).text);
    const again = textOfFixture({ ...values, messages: [...values.messages, { ...values.messages[8], id }] });
    expect(rulesIn(again).includes("request-id-reused")).toBe(expected);
  });

  test("the five lookups end as the sorting says", () => {
    const file = new CheckedFile(changed("leave-balance", "outcomes", {}).text);
    expect([0, 1, 2, 3, 4].map((index) => file.exchange(index).outcome)).toEqual([
      "result",
      "result",
      "error",
      "error",
      "unknown",
    ]);
  });
});
