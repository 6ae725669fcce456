import { describe, expect, test } from "vitest";
import { writeHandIn } from "../../src/classroom/hand-in/format";
import { handInPage } from "../../src/classroom/hand-in/page";
import { addAnswer, addRound, newHandIn, openStep, updateWork, withLesson } from "../../src/classroom/hand-in/update";
import { planOf } from "../../src/classroom/lesson/exercise";
import { markOf } from "../../src/classroom/lesson/marks";
import { Places } from "../../src/classroom/lesson/places";
import { reviewCsv } from "../../src/classroom/review/csv";
import { gather } from "../../src/classroom/review/gather";
import { readNameList } from "../../src/classroom/review/name-list";
import { reviewPage } from "../../src/classroom/review/page";
import { reviewOf } from "../../src/classroom/review/review";
import { COURSE, handIns, shippedLesson } from "../bench/hand-ins";

const lesson = shippedLesson();
const shipped = Object.fromEntries(COURSE.map((id) => [id, shippedLesson(id)]));
let clock = 0;
const now = () => new Date(Date.UTC(2027, 0, 5, 0, 0, clock++)).toISOString();
const begin = (name, from = lesson) => newHandIn(from, name, `id-${clock}`, now());

function work(handIn, id, update) {
  const lesson = shipped[handIn.lesson.id];
  const plan = planOf(
    lesson,
    lesson.steps.find((step) => step.id === id),
    "zh",
  );
  return updateWork(openStep(handIn, id, plan, now()), id, (done) => update(done, plan));
}
const answer = (handIn, step, question, value) =>
  work(handIn, step, (done) => addAnswer(done, { question, value, at: now() }));
/** `marks` has a letter for each check: pass, fail or unchecked. */
function round(handIn, step, marks, edit = ({ goal }) => goal) {
  const [structure, permission, id, label] = [...marks].map((mark) => ({ p: "pass", f: "fail", u: "unchecked" })[mark]);
  const prediction = { structure, permission, id, label };
  return work(handIn, step, (done, plan) => addRound(done, { at: now(), text: edit(plan), prediction }));
}

async function review(files, known = Object.values(shipped), names = undefined) {
  const bytes = (path) => Buffer.from(files[path].handInFormat ? writeHandIn(files[path]) : files[path]);
  const list = (parent) => {
    if (parent === "locked/") throw Object.assign(new Error(), { code: "EACCES" });
    const inside = Object.keys(files).filter((path) => path.startsWith(parent));
    const names = new Set(inside.map((path) => path.slice(parent.length).split("/")[0]));
    return [...names].map((name) => ({ name, isFolder: !Object.hasOwn(files, parent + name) }));
  };
  return reviewOf(await gather({ list, sizeOf: (path) => bytes(path).length, read: bytes }), known, names);
}
const remarks = (list) => Object.fromEntries(list.map(({ path, text }) => [path, text.en]));
const stepOf = ({ lessons }, id) => lessons[0].steps.find(({ step }) => step.id === id);
const confusions = ({ lessons }) => lessons[0].confusions.map(({ text, students }) => [text.en, students.length]);

describe("a class of 40, as it really arrives", async () => {
  const all = handIns(40);
  const texts = all.map(writeHandIn);
  const markup = '<img src=x onerror="alert(1)"><a href="command:x">点我</a>';
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "＋1", "－1", "＠A1", "  =2+2", "\t=3+3"];
  const files = {
    ...Object.fromEntries(all.slice(8).map((one) => [`二班/${one.student}/work.hand-in.json`, one])),
    "作业.txt": `\uFEFF${texts[0].replaceAll("\n", "\r\n")}`,
    "utf-16.json": Buffer.from(`\uFEFF${texts[1]}`, "utf16le"),
    "no ending": JSON.stringify(all[2]),
    "markup.json": answer({ ...all[3], student: markup }, "evidence", "needs", markup),
    "formulas.json": formulas.reduce((one, text) => answer(one, "evidence", "needs", text), {
      ...all[4],
      student: "=A1",
    }),
    "seat.json": { ...all[5], student: "3-12" },
    "same.json": all[6],
    "same - 副本.json": all[6],
    "old.json": all[7],
    "renewed.json": answer(all[7], "evidence", "needs", "后来想到的"),
    "cut.json": texts[9].slice(0, 3000),
    "future.json": texts[9].replace('"handInFormat": 2', '"handInFormat": 3'),
    "gbk.json": Buffer.from(texts[9].replace(/[^\0-\x7f]/g, "\xd7\xf9"), "latin1"),
    "empty.hand-in.json": "",
    "locked/a.json": all[9],
    "._same.json": "\0\x05",
    "photo.jpg": Buffer.alloc(6_000_000, 0xff),
    "05-request-id.mcp.json": "{}",
  };
  const result = await review(files);

  test("every student counts once", () => {
    expect(result.lessons.map(({ students }) => students.length)).toEqual([40]);
    expect(result.others).toEqual(["05-request-id.mcp.json", "photo.jpg"]);
    expect(remarks(result.duplicates)).toEqual({
      "same - 副本.json": expect.stringMatching(/identical copy of same.json/),
      "old.json": expect.stringMatching(/older copy of renewed.json/),
    });
  });

  test("each unreadable file is named with its cause", () => {
    expect(remarks(result.unreadable)).toEqual({
      "cut.json": expect.stringMatching(/stops part-way/),
      "future.json": expect.stringMatching(/newer MCP Roundtrip/),
      "gbk.json": expect.stringMatching(/GBK/),
      "empty.hand-in.json": expect.stringMatching(/empty/),
      locked: expect.stringMatching(/not permitted/),
    });
  });

  test("the page shows markup as text, and revisions beside first answers", () => {
    const page = reviewPage(result, "zh");
    expect(page).not.toMatch(/<img|<script|href="(?!#)/);
    expect(page).toContain("&lt;img src=x");
    expect(page).toContain("次修改：后来想到的");
  });

  test("the table holds no formula, and keeps a seat from becoming a date", () => {
    const csv = reviewCsv(result, "zh");
    expect(csv).toMatch(/^\uFEFF"课程","学生",.*\r\n/);
    const cells = [...csv.matchAll(/"((?:[^"]|"")*)"/g)].map((match) => match[1]);
    expect(cells.filter((cell) => /^\s*[=+\-@＝＋－＠]/.test(cell))).toEqual([]);
    expect(cells).toEqual(expect.arrayContaining([...formulas.map((text) => `'${text.trim()}`), "'=A1", "3-12\t"]));
  });
});

describe("rounds", () => {
  const bothIds = ({ goal }) => goal.replace('"id": 3', '"id": 8');

  test("results come from each round's own text", async () => {
    const result = await review({ a: round(round(begin("A"), "request-id", "pppp", bothIds), "request-id", "ppfu") });
    const rounds = stepOf(result, "request-id").rounds;
    expect(rounds.map(({ result, changes, isAsked }) => [result.id, changes.length, isAsked])).toEqual([
      ["pass", 2, false],
      ["fail", 1, true],
    ]);
    expect(confusions(result)).toEqual([]);
    expect(reviewPage(result, "en")).toMatch(/Changed more than one thing.*A.*Round 1.*response\.id<\/code> 3 → 8/);
  });

  test("a student who checks before editing is counted by the round that was asked for", async () => {
    const early = round(begin("A"), "request-id", "pppp", ({ start }) => start);
    const result = await review({ a: round(round(early, "request-id", "pppp"), "request-id", "pppf") });
    expect(stepOf(result, "request-id").rounds.map(({ isCounted }) => isCounted)).toEqual([false, true, false]);
    expect(confusions(result)).toEqual([[expect.stringMatching(/the text looks right/), 1]]);
  });

  test("a typing slip that was put right shows no confusion", async () => {
    const quoted = ({ goal }) => goal.replace('"id": 8', '"id": "8"');
    const slipped = round(begin("A"), "on-your-own", "pppp", quoted);
    expect(confusions(await review({ a: round(slipped, "on-your-own", "pppp") }))).toEqual([]);
  });

  test("changes are not counted where the student builds the messages", async () => {
    const result = await review({ a: round(begin("A"), "on-your-own", "pppp") });
    expect(reviewPage(result, "en")).not.toContain("more than one thing");
  });

  test.each([
    ["request-id", "pppf", /Mixing up the request id/],
    ["document", "ppfu", /Mixing up the request id/],
    ["request-id", "pppp", /the text looks right/],
    ["document", "pppp", /right document/],
    ["permission", "pppp", /permitted one/],
    ["permission", "ffuu", /badly written/],
    ["permission", "pfpp", /later checks to go on/],
  ])("%s predicted as %s is one confusion", async (step, marks, name) => {
    expect(confusions(await review({ a: round(begin("A"), step, marks) }))).toEqual([[expect.stringMatching(name), 1]]);
  });

  test("typing the document's name as the id is mixing up the two", async () => {
    const misplaced = ({ start }) => start.replace('"id": 3', '"id": "D3"');
    const result = await review({ a: round(begin("A"), "document", "ppfu", misplaced) });
    expect(confusions(result)).toEqual([[expect.stringMatching(/Mixing up the request id/), 1]]);
  });
});

test("a copy that stops inside a Chinese character is cut short, not in another encoding", async () => {
  const bytes = Buffer.from(writeHandIn(begin("张三")));
  const { unreadable } = await review({ "cut.json": bytes.subarray(0, bytes.indexOf("张") + 1) });
  expect(remarks(unreadable)).toEqual({ "cut.json": expect.stringMatching(/stops part-way/) });
});

describe("confusions", () => {
  const real = (name) => answer(begin(name), "exit", "states", ["returned"]);

  test("the commonest comes first, in the lesson's words, and a student counts once", async () => {
    const twice = round(round(begin("A"), "request-id", "pppp"), "response-id", "pppp");
    const revised = answer(answer(begin("D"), "exit", "states", ["proposed"]), "exit", "states", ["returned"]);
    expect(confusions(await review({ a: twice, b: real("B"), c: real("C"), d: revised }))).toEqual([
      ["Taking fixed material for a real call", 2],
      ["Ignoring the request id because the text looks right", 1],
    ]);
  });

  test("a long tie is not made a headline", async () => {
    const roles = answer(begin("A"), "roles", "names", { program: "host", assistant: "client", part: "server" });
    const page = async (handIn) => reviewPage(await review({ a: handIn }), "en");
    expect(await page(roles)).toContain("<strong>Mixing up “Host” and “Client”</strong>");
    const withFourth = answer(roles, "exit", "states", ["returned"]);
    expect((await page(withFourth)).match(/<strong>.*?<\/strong>/g)).toEqual([
      "<strong>4 confusions are equally common</strong>",
    ]);
  });

  test("two swapped cards are one confusion", async () => {
    const swapped = answer(begin("A"), "roles", "names", { program: "server", assistant: "client", part: "host" });
    expect(confusions(await review({ a: swapped }))).toEqual([["Mixing up “Host” and “Client”", 1]]);
  });
});

describe("a lesson that was edited", () => {
  const edited = (from, to) => JSON.parse(JSON.stringify(lesson).replace(from, to));

  test("rewording a question keeps its confusion, and the page says so", async () => {
    const result = await review({ a: answer(begin("A"), "exit", "states", ["returned"]) }, [
      edited("Real result returned", "Read"),
    ]);
    expect(confusions(result)).toEqual([["Taking fixed material for a real call", 1]]);
    expect(reviewPage(result, "en")).toContain("matched by ids");
  });

  test("a copy with another title does not take the original's key, but takes one in the folder", async () => {
    const copy = { ...lesson, title: "Mine" };
    const handIn = answer(begin("A", copy), "exit", "states", ["returned"]);
    const without = await review({ a: handIn });
    expect([confusions(without), without.lessons[0].hasKeys]).toEqual([[], false]);
    expect(confusions(await review({ a: handIn, "mine.lesson.json": JSON.stringify(copy) }))).toHaveLength(1);
  });

  test.each([{}, { title: "Renamed" }])("a hand-in counts once after it gains a step, %j", async (change) => {
    const added = { id: "added", title: "Added", instruction: "Read." };
    const longer = { ...lesson, ...change, steps: lesson.steps.toSpliced(2, 0, added) };
    const before = answer(begin("A"), "evidence", "needs", "x");
    const after = round(withLesson(before, longer), "document", "pppf");
    const result = await review({ before, after, b: answer(begin("B"), "evidence", "needs", "y") });
    expect(result.lessons.map(({ students }) => students.length)).toEqual([2]);
    expect(stepOf(result, "added")).toMatchObject({ number: 3, absent: [{ name: "A" }] });
  });

  test("cards are matched by id when their order changed", async () => {
    const reordered = structuredClone(lesson);
    reordered.steps.find(({ id }) => id === "roles").questions[0].cards.reverse();
    const result = await review({
      a: answer(begin("A"), "roles", "names", { program: "server", assistant: "host", part: "client" }),
      b: answer(begin("B", reordered), "roles", "names", { program: "server", assistant: "host", part: "client" }),
    });
    expect(confusions(result)).toEqual([]);
    expect(reviewPage(result, "en").match(/class="key"><span class="share"><b>2</g)).toHaveLength(3);
  });
});

describe("marks", () => {
  const marked = (name, paths) =>
    work(begin(name), "two-ids", (done, { start }) => {
      const places = new Places(start);
      const value = ["request-id", "document-id"].map((id, index) =>
        markOf({ id }, places.named(paths[index]), places),
      );
      return addAnswer(done, { question: "ids", value, at: now() });
    });
  const DOC = "request.params.arguments.doc_id";
  const files = {
    a: marked("A", [DOC, "request.id"]),
    b: marked("B", [DOC, DOC]),
    c: marked("C", ["request.id", DOC]),
  };
  const firstTally = (page) =>
    [
      .../<table class="wide tally">.*?<\/table>/
        .exec(page)[0]
        .matchAll(/<code>([^<]*: [^<]*)<.*?<td( class="key")?><span class="share"><b>(\d+)/g),
    ].map(([, value, isKey, count]) => [value.replaceAll("&quot;", ""), Number(count), Boolean(isKey)]);

  test("are counted under what was really marked", async () => {
    const result = await review(files);
    expect(firstTally(reviewPage(result, "en"))).toEqual([
      ["params.arguments.doc_id: D2", 2, false],
      ["id: 3", 1, true],
      ["id: 3", 0, true],
    ]);
    expect(confusions(result)).toEqual([["Mixing up the request id and the document id", 2]]);
    expect(reviewCsv(result, "en")).toMatch(
      /"A","4\. Find the two ids","First answer".*The request id → params.arguments.doc_id/,
    );
  });

  test("are counted together, in whichever language the place was marked", async () => {
    const step = lesson.steps.find(({ id }) => id === "two-ids");
    const inLanguage = (language) => {
      const places = new Places(planOf(lesson, step, language).start);
      const mark = markOf({ id: "request-id" }, places.named("response.result.content[0].text"), places);
      return answer(begin(language), "two-ids", "ids", [mark]);
    };
    const result = await review({ a: inLanguage("en"), b: inLanguage("zh") }, []);
    expect(firstTally(reviewPage(result, "en"))).toEqual([[expect.stringContaining("At most"), 2, false]]);
    expect(firstTally(reviewPage(result, "zh"))).toEqual([[expect.stringContaining("最多"), 2, false]]);
  });

  test("are counted without the lesson's file too, and none is called right", async () => {
    expect(firstTally(reviewPage(await review(files, []), "en"))).toEqual([
      ["params.arguments.doc_id: D2", 2, false],
      ["id: 3", 1, false],
    ]);
  });
});

test("each attempt at a repair is judged again, and says what held it up", async () => {
  const tried = (name, ...edits) =>
    edits.reduce(
      (handIn, edit) => round(handIn, "error-code", "", ({ start }) => edit(start)),
      begin(name, shipped["orders-review"]),
    );
  const right = (text) => text.replace("-32002", "-32602");
  const result = await review({
    a: tried("A", right),
    b: tried("B", (text) => text.replace("not found", "absent"), right),
    c: tried("C", (text) => right(text).replaceAll('"id": 5', '"id": 6')),
  });
  const page = reviewPage(result, "en");
  expect(page).toMatch(
    /first attempt<.summary><span class="quiet">A<.*later attempt<.summary><span class="quiet">B<.*Not repaired<.summary><span class="quiet">C</,
  );
  expect(page).not.toContain("First predictions");
  const rows = reviewCsv(result, "en").split("\r\n").slice(1, -1);
  expect(rows).toEqual([
    expect.stringMatching(/"A".*"Repair attempt","1",,,"Repaired","messages.1..error.code -32002 → -32602"/),
    expect.stringMatching(/"B".*"1",,,"Not repaired\n.*no longer allows/),
    expect.stringMatching(/"B".*"2",,,"Repaired"/),
    expect.stringMatching(/"C".*"Not repaired\nChanged a locked value: no. 1: id/),
  ]);
});

test("an error that a repair has lost is told by its message's number and its title", async () => {
  const from = Object.values(shipped).find(({ steps }) => steps.some(({ exercise }) => exercise?.repair?.errors));
  const step = from.steps.find(({ exercise }) => exercise?.repair?.errors);
  const result = await review({ a: round(begin("A", from), step.id, "") });
  const said = stepOf(result, step.id)
    .rounds[0].obstacles.flatMap(({ en, zh }) => [en, zh])
    .join("\n");
  expect(said).toMatch(/lets no\. \d+ `tools\/call.* through/);
  expect(said).not.toMatch(/tool-arguments-invalid|messages\[/);
});

test("checking the unchanged file, to see its errors, is no attempt", async () => {
  const looked = round(begin("A", shipped["orders-review"]), "error-code", "");
  const page = reviewPage(
    await review({ a: round(looked, "error-code", "", ({ start }) => start.replace("-32002", "-32602")) }),
    "en",
  );
  expect(page).toContain('first attempt</summary><span class="quiet">A<');
  expect(page).not.toContain("held an attempt up");
});

test("a step's own confusion is used, and only the checks that it asks about get a row", async () => {
  const result = await review({ a: round(begin("A", shipped["leave-balance"]), "quotes", "ppp") });
  expect(confusions(result)).toEqual([["Taking digits in quotes for a number", 1]]);
  expect(reviewCsv(result, "en").match(/"Prediction"/g)).toHaveLength(3);
  expect(confusions(await review({ a: round(begin("A", shipped["leave-balance"]), "returned-text", "pfu") }))).toEqual(
    [],
  );
});

describe("a list of names", () => {
  const attendance = async (list, typed) => {
    const files = Object.fromEntries(
      typed.map((name, index) => [index, answer(begin(name), "evidence", "needs", "x")]),
    );
    const { missing, unlisted } = (await review(files, [], readNameList(Buffer.from(list)))).lessons[0].attendance;
    return [missing, unlisted.map(({ name }) => name)];
  };

  test.each([
    ["张三\r\n李四\r\n\r\n张三丰", ["张 三", "李四"], ["张三丰"], []],
    ["\uFEFF座位号,姓名\n07,张三\n8,李四\n9,王五\n17,赵六", ["７号", "李四", "9号王五"], ["17 赵六"], []],
    ["1\t张三\n2\t李四", ["1 李四"], ["1 张三", "2 李四"], ["1 李四"]],
    ["学号,姓名,班级\n1,张三,3班\n2,李四,3班", ["张三"], ["2 李四 3班"], []],
    ["Student ID\tFull Name\tE-mail\n1\tAnn Lee\n2\tNo Min", ["Ann Lee"], ["2 No Min"], []],
    ["姓名 张三\n姓名 李四", ["王五"], ["姓名 张三", "姓名 李四"], ["王五"]],
    ["3-12\n12-3\n31-2", ["3-12"], ["12-3", "31-2"], []],
    ["Li Wei\nLi Na\nAnn Lee", ["wei li", "Li", "ANN LEE"], ["Li Na"], ["Li"]],
    ["张伟\n张伟", ["张伟"], ["张伟"], []],
    ["张三", ["张三", "???"], [], ["???"]],
  ])("%j with %j", async (list, typed, missing, unlisted) => {
    expect(await attendance(list, typed)).toEqual([missing, unlisted]);
  });

  test("the page and the table name the missing, and the empty hand-in", async () => {
    const result = await review({ a: begin("Ann") }, [], ["Ann", "Bo"]);
    expect(reviewPage(result, "en")).toMatch(/Not handed in \(1\)<\/strong> Bo.*no work \(1\).*Ann/);
    expect(reviewCsv(result, "en")).toMatch(/"Ann",,"Handed in with no work".*\r\n.*"Bo",,"Not handed in"/);
  });

  test.each([Buffer.from("\xd5\xc5\xc8\xfd", "latin1"), Buffer.from("PK\x03\x04\0\0"), Buffer.from("\n")])(
    "GBK, a workbook and an empty file are refused",
    (bytes) => expect(() => readNameList(bytes)).toThrow(/list of names/),
  );
});

describe("who is who", () => {
  test("lessons are kept apart, even under one id", async () => {
    const others = [{ id: "other" }, { title: "Another" }];
    const files = [{}, ...others].map((change, index) => [index, begin("A", { ...lesson, ...change })]);
    expect((await review(Object.fromEntries(files))).lessons).toHaveLength(3);
  });

  test("a new translation of its title does not make another lesson", async () => {
    const retitled = { ...lesson, title: { ...lesson.title, zh: "新标题" } };
    expect((await review({ a: begin("A"), b: begin("B", retitled) })).lessons).toHaveLength(1);
  });

  test("copies that went separate ways are joined", async () => {
    const start = begin("A");
    const result = await review({ a: round(start, "default", "pppp"), b: round(start, "document", "pppf") });
    expect(remarks(result.duplicates)).toEqual({ a: expect.stringMatching(/joined/) });
    expect(result.lessons[0].steps.flatMap(({ rounds }) => rounds)).toHaveLength(2);
  });

  test("work that goes on after Clear the trial is the same student's", async () => {
    const first = round(answer(begin("A"), "evidence", "needs", "x"), "document", "pppp");
    const second = round(begin("A"), "document", "pppf");
    const inFormat1 = (handIn) => writeHandIn({ ...handIn, handInFormat: 1 });
    const result = await review({ a: inFormat1(first), b: inFormat1(second) });
    expect(result.lessons[0].students.map(({ name }) => name)).toEqual(["A"]);
    expect(confusions(result)).toEqual([[expect.stringMatching(/right document/), 1]]);
  });

  test("namesakes stay two when the lesson gains a first step", async () => {
    const longer = { ...lesson, steps: [{ id: "warm-up", title: "Warm up", instruction: "Read." }, ...lesson.steps] };
    const [a, b] = [lesson, longer].map((taken) => answer(begin("A", taken), "evidence", "needs", "x"));
    const atStart = { ...a, position: { ...a.position, step: "evidence" } };
    expect((await review({ a: atStart, b })).lessons[0].students.map(({ name }) => name)).toEqual(["A (1)", "A (2)"]);
  });

  test("a trial is named, and is no student", async () => {
    const result = await review({ a: begin("A"), b: { ...round(begin("T"), "document", "pppp"), isTrial: true } });
    expect([result.lessons[0].students.length, confusions(result)]).toEqual([1, []]);
    expect(reviewCsv(result, "en")).toMatch(/"Trial".*"b"/);
  });

  test("namesakes, and a copy under another name, all count and are pointed out", async () => {
    const first = begin("A");
    const result = await review({ a: first, b: begin("A"), c: { ...first, student: "__proto__" } });
    expect(result.lessons[0].students.map(({ name }) => name).sort()).toEqual(["A (1)", "A (2)", "__proto__"]);
    expect(remarks(result.duplicates)).toEqual({
      b: expect.stringMatching(/same name/),
      c: expect.stringMatching(/another name/),
    });
  });
});

test("no page or table passes on a character that a program would obey", async () => {
  const text = "a\u001b[2J\u0000\u202Eb\n👨‍👩‍👧";
  const handIn = answer(begin("Li\u202E"), "evidence", "needs", text);
  const all = await review({ "a\u001b.json": handIn });
  for (const output of [reviewPage(all, "en"), reviewCsv(all, "en"), handInPage(handIn, "en")]) {
    expect(["\u001b", "\u0000", "\u202E"].filter((character) => output.includes(character))).toEqual([]);
    expect(output).toContain("a\\u001b[2J\\u0000\\u202eb\n👨‍👩‍👧");
  }
});
