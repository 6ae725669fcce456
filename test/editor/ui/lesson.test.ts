import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Student } from "./lesson-support";
import { type Editor, startEditor } from "./support";

// One student does each kind of activity, in Chinese on an English editor in Restricted Mode. Each test goes on from the
// last. test/classroom/controller.test.ts takes the whole course.
const HAND_IN = "张三/张三.hand-in.json";
let lesson: string;
let editor: Editor;
let student: Student;

beforeAll(async () => {
  const sample = await readFile("test/classroom/lesson-samples/format-2.lesson.json", "utf8");
  const written = '{ "kind": "text", "id": "why", "prompt": "Why?" },';
  lesson = sample.replace(/(?=\{\s+"kind": "choice")/, written);
  editor = await startEditor({ files: { "kitchen.lesson.json": lesson }, trusted: false });
  student = new Student(editor);
});
afterAll(() => editor?.close());

const work = async (step: string) => (await student.handIn(HAND_IN)).steps.find(({ id }) => id === step);

async function next(title: string, screenshot: string) {
  await student.panel.getByRole("button", { name: "下一步 →" }).waitFor();
  await editor.screenshot(`lesson-${screenshot}`);
  await student.press("下一步 →");
  await student.panel.getByRole("heading", { name: title }).waitFor();
}

test("one click gives Chinese, and a name and Enter start the lesson", async () => {
  await editor.runCommand("MCP Roundtrip: Start Lesson");
  await student.press("中文");
  await student.panel.getByRole("radio", { name: "有两个 Server 的厨房", checked: true }).waitFor();
  await student.panel.getByLabel("你的姓名或座位号").pressSequentially("张三");
  await editor.page.keyboard.press("Enter");
  await student.sees("1. Find them");
  await student.panel.getByRole("img", { name: "模型只向 Host 提议调用" }).waitFor();
  expect(await student.panel.getByRole("button", { name: "3. A stricter schema" }).isDisabled()).toBe(true);
});

test("Mark: by the text, the diagram and the keyboard, with no help in the text until the marks are locked", async () => {
  await student.press("给我一点线索");
  await student.sees("Look at");
  await student.lines.filter({ hasText: "labelArgument" }).getByText('"recipe"').click();
  await student.panel.locator(".card .tag", { hasText: "labelArgument" }).waitFor();
  await student.panel.locator(".message").nth(5).click();
  await student.sees("有几处就标几处");
  await student.panel.locator(".message").nth(3).focus();
  for (const key of ["Enter", "Tab", "Space"]) await editor.page.keyboard.press(key);
  await expect.poll(() => student.panel.locator(".card .tag").count()).toBe(4);
  expect(await student.helpInText()).toBe(0);
  await editor.screenshot("lesson-marking");

  await student.press("锁定标记");
  await expect.poll(() => student.helpInText()).toBeGreaterThan(0);
  expect(
    await student.panel.locator(".locked .place").evaluateAll((all) => all.map((one) => one.classList[1]).join()),
  ).toBe("wrong,missed,right,right,right");
  await expect
    .poll(async () => (await work("find"))?.answers)
    .toMatchObject([{ value: [{ path: "labelArgument" }, {}, {}, {}] }]);
  await next("2. A proposal", "marked");
  await student.panel.locator(".message", { hasText: "call_1" }).click();
  await student.press("锁定标记");
  await next("3. A stricter schema", "proposal");
});

test("Repair: findings wait for an attempt, even with the exercise line commented out", async () => {
  await student.retype('"exercise"', { kept: '"exercise": "kitchen/schema",'.length }, "// ");
  await student.sees("✎");
  await student.expectNoVerdict();
  await student.press("检查我的修改");
  await student.sees("还没修好");
  await editor.page.locator(".squiggly-error").first().waitFor();
  await student.confirm("恢复到本步起点");
  await expect.poll(async () => (await work("schema"))?.removedNotes).toHaveLength(1);

  await student.retype('"name": "get_recipe"', {}, "，");
  await student.sees("改乱了，修不回来？");
  await editor.page.keyboard.press("Backspace");
  await editor.page.keyboard.insertText(', "inputSchema": { "type": "object", "required": ["recipe"] }');
  await editor.screenshot("lesson-repairing");
  await student.press("检查我的修改");
  await student.sees("已修好");
  await next("4. Another recipe", "repaired");
});

test("Predict: a reload half-way loses nothing, and a corrected lesson arrives", async () => {
  await student.retype('"arguments"', { kept: 3, erased: 1 }, "1");
  await student.retype('"arguments"', {}, " // 我改了这里");
  await student.predict("pass");
  await expect.poll(async () => (await work("other-recipe"))?.draftPrediction?.value).toEqual({ id: "pass" });
  await editor.reload();
  await student.sees("你是“张三”吗？");
  await student.press("是我，继续");
  await student.sees('"R10" → "R11"');
  expect(await student.panel.locator(".predict :checked").count()).toBe(1);

  await editor.writeFile("kitchen.lesson.json", lesson.replace("煮一下", "煮四分钟"));
  await student.sees("老师更正了这一步的文件");
  await expect.poll(async () => (await work("other-recipe"))?.latest?.text).toMatch(/"R11".*我改了这里.*煮四分钟/s);
  await student.check("pass pass", "pass fail");
  await expect.poll(() => editor.page.locator("#status\\.problems").innerText()).toMatch(/^\s*1\s/);
});

test("a real call stands beside the fixed response", async () => {
  await student.press("真的发送一次");
  await expect
    .poll(() => student.panel.locator(".real .body").allInnerTexts())
    .toEqual(["R10：煮四分钟。", "R11：炒一下。"]);
  await editor.screenshot("lesson-call");
});

test("a redraw does not interrupt an input method, and its Enter does not submit", async () => {
  const box = student.panel.getByRole("textbox");
  await box.click();
  await box.evaluate((area) => area.addEventListener("compositionend", () => (area.dataset.ended = "yes")));
  const input = await editor.page.context().newCDPSession(editor.page);
  for (const text of ["g", "gui", "guize"]) {
    await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    // Each saved draft is answered by a redraw.
    await expect.poll(async () => (await work("other-recipe"))?.drafts[0]?.value).toBe(text);
  }
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  expect(await box.getAttribute("data-ended")).toBeNull();
  await input.send("Input.insertText", { text: "规则" });
  await expect.poll(async () => (await work("other-recipe"))?.drafts[0]?.value).toBe("规则");
  expect((await work("other-recipe"))?.answers).toEqual([]);
});

test("text, choice and sort: the first answer locks, a revision stands beside it, and a wrong option gets feedback", async () => {
  await student.answer("Why?", {});
  await student.press("修改我的回答");
  await student.panel.getByRole("textbox").fill("规则的原文");
  await student.press("提交修改");
  await expect.poll(() => student.panel.locator(".answer p").allInnerTexts()).toEqual(["规则", "规则的原文"]);
  await student.answer("Which response", { options: ["The fixed one"] });
  await student.answer("Sort the card", { places: ["Tool"] });
  await expect.poll(() => student.panel.locator(".feedback").allInnerTexts()).toEqual(["It stays R10."]);
  await next("5. A conversation of its own", "questions");
});

test("a button leads back to a panel that was closed", async () => {
  const wayBack = editor.page.locator(".statusbar").getByText("回到课堂");
  expect(await wayBack.isVisible()).toBe(false);
  await editor.page.getByRole("tab", { name: "MCP 课堂" }).click({ button: "middle" });
  await wayBack.click();
  await student.press("是我，继续");
  await student.sees("5. A conversation of its own");
  expect(await wayBack.isVisible()).toBe(false);
});

test("a double click hands in once, and the next student is not offered that work", async () => {
  await student.panel.getByRole("button", { name: "交作业" }).dblclick();
  await student.sees("把它交给老师就行");
  await editor.screenshot("lesson-hand-in");
  await student.confirm("换下一位同学");
  const name = student.panel.getByLabel("你的姓名或座位号");
  await name.waitFor();
  const before = await student.handIn(HAND_IN);
  expect(await student.panel.getByText("张三").count()).toBe(0);
  await name.fill("张三");
  await student.sees("我是“张三”，继续");
  await student.press("从头再做一遍");
  await student.sees("1. Find them");
  expect(await student.panel.locator(".answer, .history, .done").count()).toBe(0);
  await expect.poll(async () => (await student.handIn("张三-2/张三.hand-in.json")).steps).toHaveLength(1);
  expect(await student.handIn(HAND_IN)).toEqual(before);
});
