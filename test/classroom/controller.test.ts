import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { StartScreen } from "../../src/classroom/controller/messages";
import { merge } from "../../src/classroom/hand-in/merge";
import { reviewCsv } from "../../src/classroom/review/csv";
import { reviewPage } from "../../src/classroom/review/page";
import { reviewOf } from "../../src/classroom/review/review";
import { callPracticeServer, Driver, lessonAt } from "./driver";

const SAMPLES = "test/classroom/lesson-samples";
const COURSE = readdirSync("fixtures/lessons").map((name) => `fixtures/lessons/${name}`);
const kitchen = () => lessonAt(`${SAMPLES}/format-2.lesson.json`);
const recipes = () => lessonAt(`${SAMPLES}/format-1.lesson.json`);

async function at(step: string, lesson = kitchen(), language: "en" | "zh" = "en") {
  const student = await new Driver([lesson], language).start();
  await student.act({ type: "go", step });
  return student;
}
const click = (student: Driver, text: string) => student.act({ type: "point", offset: student.text.indexOf(text) + 2 });
const lock = (student: Driver) =>
  student.act({ type: "answer", step: "find", question: "parts", value: [...student.screen.exercise!.marking!.marks] });

test.each([
  ...COURSE.flatMap((path) => [[path, "zh"] as const, [path, "en"] as const]),
  [`${SAMPLES}/format-1.lesson.json`, "en"] as const,
  [`${SAMPLES}/format-2.lesson.json`, "en"] as const,
])("%s goes to its hand-in and review in %s", async (path, language) => {
  const lesson = lessonAt(path);
  const student = await new Driver([lesson], language).start();
  const handIn = await student.finish(({ step, exercise }) => {
    const { id, takeaway, exercise: given } = lesson.steps.find((one) => one.id === step?.id)!;
    expect([id, step?.stage, Boolean(step?.takeaway)]).toEqual([id, "done", Boolean(takeaway)]);
    expect(step?.questions.flatMap(({ lockedMarks = [] }) => lockedMarks).filter(({ isRight }) => !isRight)).toEqual(
      [],
    );
    if (given?.realCall) expect(exercise?.call?.status).toMatch(/result|error/);
  });
  expect(student.told).toEqual([]);
  await student.act({ type: "savePage" });
  expect(student.files.get(`${student.screen.path}.html`)).toContain("Seat 1");

  const review = reviewOf({ found: [{ path: "a", handIn }], lessons: [lesson], unreadable: [], others: [] }, []);
  expect(review.lessons).toMatchObject([{ students: [{ name: "Seat 1" }], confusions: [], hasKeys: true }]);
  const worked = review.lessons[0].steps.filter((_, index) => lesson.steps[index].questions);
  expect(worked.flatMap(({ absent }) => absent)).toEqual([]);
  expect(reviewPage(review, language)).toContain("Seat 1");
  expect(reviewCsv(review, language)).toContain("Seat 1");
});

test("lessons of one title are told apart by their files, in readable words", async () => {
  const lesson = lessonAt(COURSE[0]);
  const student = await new Driver([
    lesson,
    { ...lesson, id: encodeURI("file:///school/七班/我的课.lesson.json") },
  ]).start();
  await student.act({ type: "finish" });
  await student.act({ type: "nextLesson" });
  expect(student.page.screen).toMatchObject({ lessons: [{ place: lesson.id }, { place: "七班/我的课.lesson.json" }] });
});

test("the course is offered in its order, and the next lesson keeps the student's name", async () => {
  const lessons = COURSE.map(lessonAt).sort((a, b) => a.order! - b.order!);
  const student = await new Driver([lessons[0], ...lessons.slice(1).reverse()]).start();
  await student.act({ type: "finish" });
  await student.act({ type: "nextLesson" });
  expect(student.page.screen).toMatchObject({
    student: "Seat 1",
    selected: 1,
    lessons: lessons.map(({ title }, index) => ({ title, listedTitle: { zh: `第 ${index + 1} 课 ${title.zh}` } })),
  });
});

describe("Mark", () => {
  test("nothing is coloured or told until the marks are locked, and then they stand beside the right ones", async () => {
    const student = await at("find");
    await click(student, '"R10"');
    await click(student, '"ping"');
    await student.act({ type: "mark", path: "messages[3]" });
    expect(student.appearance).toMatchObject({ disclosure: "plain", marks: Array(3).fill({ tone: "open" }) });
    expect(JSON.stringify(student.page)).not.toMatch(
      /"document":|"severity"|"id":"2"|names the recipe|Look at|lockedMarks/,
    );

    await lock(student);
    expect(student.appearance?.disclosure).toBe("shown");
    expect(student.appearance?.marks.map(({ tone }) => tone).join()).toBe("wrong,missed,wrong,missed,right,missed");
    expect(student.screen.step?.questions[0].lockedMarks?.map(({ feedback }) => feedback[0]?.en)).toEqual([
      "That names the recipe.",
      "Ids pair on one connection only.",
      undefined,
    ]);
    await click(student, "Boil");
    expect((await student.handIn()).steps[0].answers).toMatchObject([
      { value: [{ role: "number", label: { en: expect.stringContaining('recipe: "R10"') } }, {}, {}] },
    ]);
  });

  test("a second click takes back one of several marks, and a role without a mark cannot be locked", async () => {
    const student = await at("find");
    await student.act({ type: "chooseRole", role: "oven" });
    for (const text of ['"ping"', "Boil", "Boil"]) await click(student, text);
    await lock(student);
    expect(student.screen.exercise?.marking?.marks).toMatchObject([{ role: "oven", path: "messages[3]" }]);
  });

  test("a model's call stands among the messages as text", async () => {
    const { items } = (await at("proposal")).screen.exercise!.conversation;
    expect(items.map(({ row }) => row?.kind)).toEqual(["request", "response", undefined, "request", "response"]);
    expect(items[2].text).toContain('"type":"function"');
  });
});

test("a hint is sent only when it is asked for, and feedback only for a wrong option", async () => {
  const student = await at("find");
  await student.act({ type: "hint" });
  expect(student.screen.step?.hint?.en).toBe("Look at `server`.");
  await student.act({ type: "go", step: "other-recipe" });
  await student.solveStep();
  expect(student.screen.step?.questions.flatMap(({ feedback }) => feedback)).toEqual([]);
  await student.act({ type: "answer", step: "other-recipe", question: "follows", value: ["fixed"] });
  expect(student.screen.step?.questions[0].feedback).toMatchObject([{ en: "It stays R10." }]);
});

test("every attempt at a repair is kept, and its findings show only while the file holds it", async () => {
  const student = await at("schema");
  expect(student.appearance?.disclosure).toBe("held");
  await student.check();
  expect(student.screen.exercise?.round?.repair).toMatchObject({ isDone: false, errors: [{}] });
  expect([student.appearance?.disclosure, student.screen.step?.stage]).toEqual(["shown", "check"]);
  await student.solveStep();
  expect(student.screen.history.map(({ repair }) => repair?.isDone)).toEqual([false, true]);
});

test("an error that the predicted checks do not tell of is shown with them", async () => {
  const student = await at("other-recipe");
  student.type(student.text.replace('"R10"', '"R11"').replace('"method": "ping"', '"method": 7'));
  await student.check();
  expect(student.screen.exercise?.round?.otherErrors.map(({ about }) => about)).toEqual([3]);
});

describe("a real call", () => {
  test("is answered from the lesson's material, in the student's language", async () => {
    const student = await at("other-recipe", kitchen(), "zh");
    await student.solveStep();
    expect(student.screen.exercise).toMatchObject({
      exchange: { obtained: { body: "R10：煮一下。" } },
      call: { status: "result", exchange: { obtained: { body: "R11：炒一下。" } } },
    });
  });

  test("that fails says so, and why", async () => {
    const student = await at("other-recipe");
    student.call = (...given) =>
      callPracticeServer(given[0], given[1], "en", { command: process.execPath, args: ["-e", "process.exit(3)"] });
    await student.solveStep();
    expect(student.screen.exercise?.call).toMatchObject({
      status: "failure",
      reason: { en: expect.stringContaining("3") },
    });
  });
});

describe("what a student does to the file", () => {
  test("without its exercise line it is still held back, and still the round that was asked for", async () => {
    const student = await at("other-recipe", recipes());
    student.type(student.text.replace('"exercise"', '// "exercise"').replace('"R10"', '"R11"'));
    expect(student.appearance?.disclosure).toBe("held");
    expect(JSON.stringify(student.page)).not.toMatch(
      /"state":"(pass|fail)"|still unknown|still holds|"isOtherDocument":true/,
    );
    await student.check();
    expect(student.screen.step?.stage).toBe("questions");
    expect(JSON.stringify(student.page)).not.toMatch(/still holds|What R11 says/);
  });

  test("a restored step loses its takeaway and its verdicts, and keeps its notes", async () => {
    const student = await at("other-recipe", recipes());
    await student.solveStep();
    student.type(`// mine\n${student.text}`);
    expect([student.screen.exercise?.noteCount, student.screen.step?.takeaway?.en]).toEqual([
      1,
      "The reply still holds R10.",
    ]);
    await student.act({ type: "restore" });
    expect([student.screen.step?.takeaway, student.appearance?.disclosure]).toEqual([undefined, "held"]);
    expect((await student.handIn()).steps[0]).toMatchObject({ rounds: [{}], removedNotes: [{ text: "mine" }] });
  });

  test.each([
    ["“D3：申请续借需要管理员批准。”", "check"],
    ["D3：申请续借需要管理员批准", "done"],
    ["D3: Renewals need a manager's approval.", "done"],
  ])("opened in English and switched to Chinese, the body %s leaves the step at %s", async (body, stage) => {
    const student = await at("on-your-own", lessonAt("fixtures/lessons/borrowing-rules.lesson.json"));
    student.type(student.text.replaceAll("null", "8").replace('""', '"D3"'));
    await student.act({ type: "language", language: "zh" });
    expect([student.text.includes("续借"), student.screen.isCorrected]).toEqual([true, false]);
    student.type(student.text.replace('""', `"${body}"`));
    await student.check();
    expect(student.screen.step?.stage).toBe(stage);
  });
});

describe("a corrected lesson", () => {
  test.each(["while the step is open", "after a reload"])("arrives %s, and no work is lost", async (when) => {
    const student = await at("other-recipe", recipes());
    await student.solveStep();
    student.type(`// mine\n${student.text}`);
    const [lesson] = student.lessons;
    lesson.fixture.task = "How long does the rice boil?";
    lesson.steps[0].instruction = "Change it to `R12`.";
    lesson.steps[0].exercise!.change = { "request.params.arguments.recipe": "R12" };
    if (when === "after a reload") await (await student.open()).act({ type: "continue" });
    else await student.controller.refresh();

    expect(student.text).toMatch(/^\/\/ mine.*the rice.*"R11"/s);
    expect(student.screen).toMatchObject({
      isCorrected: true,
      step: { stage: "done", instruction: { en: "Change it to `R12`." } },
      exercise: { missing: [{ before: "R11", after: "R12" }] },
      history: [{ isExtra: false, changes: [{ after: "R11" }] }],
    });
    expect((await student.handIn()).steps[0]).toMatchObject({
      formerPlans: [{}],
      answers: [{}],
      notes: [{ text: "mine" }],
    });
  });

  const correct = (student: Driver, change: (exercise) => unknown) => {
    change(student.lessons[0].steps.find(({ id }) => id === student.screen.step!.id)!.exercise);
    return student.controller.refresh();
  };
  const course = (name: string) => lessonAt(`fixtures/lessons/${name}.lesson.json`);

  test("lets a student who had already made the right change finish the step", async () => {
    const student = await at("request-id", course("borrowing-rules"));
    await correct(student, (exercise) => (exercise.change = { "request.id": 9 }));
    student.type(student.text.replace('"id": 3', '"id": 8'));
    await student.check();
    await correct(student, (exercise) => (exercise.change = { "request.id": 8 }));
    expect(student.screen.step?.stage).toBe("check");
    await student.check();
    expect(student.screen.exercise?.round).toMatchObject({ number: 2, isExtra: false });
  });

  test("holds back the verdict of another request", async () => {
    const student = await at("returned-text", course("leave-balance"));
    await student.solveStep();
    expect(student.appearance?.disclosure).toBe("shown");
    await correct(student, (exercise) => delete exercise.request);
    expect(student.appearance?.disclosure).toBe("held");
  });

  test("adds and removes messages around the student's note and change", async () => {
    const student = await at("quotes", course("leave-balance"));
    const count = () => student.text.match(/jsonrpc/g)!.length;
    const before = count();
    student.type(student.text.replace('"year": 2026', '// mine\n"year": 1999'));
    const { remove } = student.lessons[0].steps.find(({ id }) => id === "quotes")!.exercise!;
    await correct(student, (exercise) => (exercise.remove = remove!.filter((path) => !/\[[23]\]/.test(path))));
    expect([count(), student.text]).toEqual([before + 2, expect.stringMatching(/mine\s+"year": 1999/)]);
    await correct(student, (exercise) => (exercise.remove = remove));
    expect([count(), student.text]).toEqual([before, expect.stringMatching(/mine\s+"year": 1999/)]);
  });

  test("moves marks with their messages, for the student and for the review", async () => {
    const [locked, drafting, away] = [await at("find"), await at("find"), await at("find")];
    await locked.solveStep();
    await away.solveStep();
    await drafting.act({ type: "mark", path: "messages[2].message.id" });
    const ping = { from: "client", server: "book", message: { jsonrpc: "2.0", id: 77, method: "ping" } };
    for (const student of [locked, drafting]) {
      const [step] = student.lessons[0].steps;
      step.questions = JSON.parse(JSON.stringify(step.questions).replaceAll("messages[2]", "messages[3]"));
      await correct(student, (exercise) => (exercise.insert = { "messages[0]": ping }));
    }

    expect(drafting.screen.exercise?.marking?.marks).toMatchObject([{ path: "messages[3].message.id" }]);
    const roles = locked.screen.step!.questions[0].lockedMarks!;
    expect(roles.map(({ isRight }) => isRight)).toEqual([true, true, true]);
    expect(roles[0].marks).toMatchObject([{ path: "messages[3].message.id" }]);
    const found = [
      { path: "a", handIn: await locked.handIn() },
      { path: "b", handIn: await away.handIn() },
    ];
    const review = reviewOf({ found, lessons: locked.lessons, unreadable: [], others: [] }, []);
    const judged = review.lessons[0].steps[0].questions[0].byStudent.flatMap(({ roles }) => roles);
    expect(judged.map(({ isRight }) => isRight)).toEqual(Array(6).fill(true));
  });

  test("does not judge a mark whose message it took away", async () => {
    const student = await at("find");
    await student.solveStep();
    await correct(student, (exercise) => (exercise.remove = ["messages[2]"]));
    const [role] = student.screen.step!.questions[0].lockedMarks!;
    expect(role.marks[0]).toMatchObject({ path: "", tone: "open" });
  });

  test("waits until a broken file can be read", async () => {
    const student = await at("request-id", course("borrowing-rules"));
    student.type(student.text.replace('"id": 3', '"id": '));
    await student.act({ type: "language", language: "zh" });
    student.type(student.text.replace('"id": ,', '"id": 8,'));
    await student.check();
    expect(student.text).toContain("最多");
    expect(student.screen.exercise?.round?.isExtra).toBe(false);
  });

  test("is not seen where nothing changed", async () => {
    const student = await new Driver([recipes()]).start();
    await student.finish();
    await student.act({ type: "language", language: "zh" });
    for (const step of ["other-recipe", "closed"]) await student.act({ type: "go", step });
    expect((await student.handIn()).steps.map(({ formerPlans }) => formerPlans)).toEqual([undefined, undefined]);
  });
});

test("work goes on where the clock is behind", async () => {
  const student = await at("other-recipe", recipes());
  student.type(`// at school\n${student.text}`);
  await student.handIn();
  vi.setSystemTime(Date.now() - 600_000);
  onTestFinished(() => void vi.useRealTimers());
  await (await student.open()).act({ type: "continue" });
  student.type(`// at home\n${student.text}`);
  await student.handIn();
  expect((await student.handIn()).steps[0].notes).toMatchObject([{ text: "at home\nat school" }]);
});

test("two copies keep their different notes on one field", async () => {
  const student = await at("other-recipe", recipes());
  const start = student.text;
  const copyWith = (note: string) => {
    student.type(start.replace('"method"', `// ${note}\n"method"`));
    return student.handIn();
  };
  const [first, second] = [await copyWith("I think so"), await copyWith("I doubt it")];
  expect(second.steps[0].removedNotes).toEqual([]);
  expect(merge(second, first).steps[0].removedNotes).toMatchObject([{ text: "I think so" }]);
});

test.each([
  ["changed", (text: string) => text.replace("At most two items", "Now three items")],
  ["removed", (text: string) => text.replace(/,\s*"response": \{.*?\n {2}\}/s, "")],
])("a denied body that was %s is in no list of changes", async (_, edit) => {
  const lesson = lessonAt("fixtures/lessons/borrowing-rules.lesson.json");
  const student = await at("permission", lesson);
  student.type(edit(student.text));
  await student.act({ type: "permit", permission: "none" });
  await student.check();
  const { exercise, history } = student.screen;
  expect(exercise?.round?.changes).toHaveLength(2);
  const found = [{ path: "a", handIn: await student.handIn() }];
  const review = reviewOf({ found, lessons: [lesson], unreadable: [], others: [] }, []);
  const shown = [JSON.stringify([exercise?.changes, history]), reviewPage(review, "en"), reviewCsv(review, "en")];
  expect(shown.join()).not.toMatch(/At most two items|Now three/);
});

describe("one computer, several people", () => {
  test("a trial is a record of its own, and the student's work comes back whole", async () => {
    const student = await at("other-recipe", recipes());
    await student.solveStep();
    const own = await student.handIn();
    for (let count = 0; count < 2; count++) await student.act({ type: "newTrial" });
    expect(student.screen).toMatchObject({ isTrial: true, interrupted: "Seat 1", history: [] });
    expect((await student.handIn()).isTrial).toBe(true);
    await student.act({ type: "endTrial" });
    expect(await student.handIn()).toMatchObject({ id: own.id, steps: own.steps });
    await student.act({ type: "leave" });
    expect((student.page.screen as StartScreen).earlier).toMatchObject([{ student: "Seat 1", isHandedIn: false }]);
  });

  test("work is offered after a reload, unless it was handed in", async () => {
    const student = await new Driver([recipes()]).start();
    await student.handIn();
    expect((await student.open()).page.screen.kind).toBe("return");
    await student.act({ type: "continue" });
    await student.finish();
    expect((await student.open()).page.screen).toMatchObject({ kind: "start", earlier: [{ isHandedIn: true }] });
  });

  test("the projector view outlasts a reload, and shows the file only while the step needs it", async () => {
    const student = await new Driver([recipes()]).start();
    await student.act({ type: "large", isLarge: true });
    expect(student.isFileInView).toBe(true);
    await student.solveStep();
    expect(student.isFileInView).toBe(false);
    expect((await student.open()).page.isLarge).toBe(true);
  });
});
