import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHandIn } from "../../src/classroom/hand-in/format";
import { cli, COURSE, pageOf, SAMPLE, scratchFolder, startBrowser, type Visitor } from "./support";

const workIn = (text, step) => readHandIn(text).value!.steps.find(({ id }) => id === step);

async function atPrediction(student: Visitor, name = "张三") {
  await student.start(name);
  await student.skip(3);
  await student.sees("4. Another recipe");
}

/** Waits until the browser's database holds the words. */
async function saved({ page }: Visitor, words: string) {
  const stored = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("mcp-roundtrip"));
      return String(await result(database.transaction("values").objectStore("values").getAll()));
    });
  await expect.poll(stored).toContain(words);
}

test("the whole course is one file of less than 1.5 MB, which allows no other script", async () => {
  expect(statSync(COURSE).size).toBeLessThan(1_500_000);
  const policy = /Content-Security-Policy" content="([^"]+)/.exec(readFileSync(COURSE, "utf8"))![1];
  expect(policy).toMatch(/^default-src 'none'; script-src( 'sha256-[^']+'){2};/);
  const { page } = await (await startBrowser()).open(COURSE);
  expect([await page.locator("[name=lesson]").count(), await page.locator("#cannot-run").count()]).toEqual([5, 0]);
});

test("a student does each activity and hands in, and the teacher reviews it", async () => {
  const file = pageOf(SAMPLE);
  const browser = await startBrowser();
  const student = await browser.open(file);
  const { page } = student;
  await student.start("张三");

  // Mark: by the text and by the keyboard. The ids have no colour until the marks are locked.
  await page.locator(".cm-line", { hasText: "labelArgument" }).getByText('"recipe"').click();
  await page.locator(".card .tag", { hasText: "labelArgument" }).waitFor();
  await page.locator(".message").nth(5).press("Enter");
  await page.locator(".message").nth(3).press("Enter");
  await expect.poll(() => page.locator(".card .tag").count()).toBe(3);
  expect(await page.locator(".cm-content .id").count()).toBe(0);
  await student.press("锁定标记");
  for (const drawn of [".drawn.right", ".id.requestId"]) await page.locator(`.cm-content ${drawn}`).first().waitFor();
  await student.skip(2);

  // Repair: a typo has a quick fix at once, and the findings wait for an attempt.
  await student.retype('"name": "get_recipe"', {}, '，"inputSchema": { "type": "object", "required": ["recipe"] }');
  await page
    .locator(".listed")
    .getByRole("button", { name: /英文半角/ })
    .click();
  await expect.poll(() => page.locator(".squiggle").count()).toBe(0);
  await student.press("检查我的修改");
  await student.sees("已修好");
  await student.skip();

  // Predict, with a note.
  await student.retype('"arguments"', { kept: 3, erased: 1 }, "1");
  await student.press("加批注");
  await page.getByRole("textbox", { name: /给字段 .*recipe 添加批注/ }).fill("我改了这里");
  await page.keyboard.press("Enter");
  expect(await page.locator(".squiggle").count()).toBe(0);
  await student.check("pass pass");
  await page.locator(".listed .where").click();
  await expect.poll(() => page.locator(".squiggle.error").allInnerTexts()).toEqual(["R10"]);
  await student.press("解释");
  await page.getByRole("dialog").getByText("doc-id-mismatch").waitFor();
  await page.keyboard.press("Escape");

  await student.sees("浏览器里做不了");
  await student.press("不做真实调用，继续");
  await expect.poll(() => page.locator(":focus").allInnerTexts()).toEqual([expect.stringContaining("浏览器里做不了")]);
  await page.getByLabel("The fixed one").click();
  await student.press("提交回答");
  const { name, text } = await student.download("交作业");
  expect(name).toBe("张三-kitchen.hand-in.json");
  expect(workIn(text, "other-recipe")).toMatchObject({ calls: [], rounds: [{}], notes: [{ text: "我改了这里" }] });

  const folder = join(scratchFolder(), "一班");
  mkdirSync(join(folder, "张三"), { recursive: true });
  writeFileSync(join(folder, "张三", name), text);
  const table = cli(
    "review",
    join(folder, ".."),
    "--format",
    "csv",
    "--lang",
    "zh-cn",
    "--lesson",
    join(file, "../own.lesson.json"),
  );
  expect(table).toContain("我改了这里");

  await page.getByRole("link", { name: "全班汇总" }).click();
  // A drop is lost if what lies under it is redrawn just then.
  await student.sees("教师专用");
  await student.drop(folder);
  await page.frameLocator("iframe").getByText("共 1 份作业").waitFor();
  await page.frameLocator("iframe").getByRole("link").first().click();
  await page.frameLocator("iframe").getByText("我改了这里").first().waitFor();
  expect((await student.download("保存为 CSV 表格")).text).toBe(table);

  // Whoever sits down next is not shown that work.
  const next = await browser.open(file);
  await next.page.locator("#student").waitFor();
  expect(await next.page.locator("body").innerText()).not.toContain("张三");
  await atPrediction(next, "李四");
  expect(await next.editor.innerText()).not.toContain("我改了这里");
});

test("the failing check stays in view on a phone, and when the projector view is switched on", async () => {
  const student = await (await startBrowser({ viewport: { width: 390, height: 780 } })).open(COURSE);
  const { page } = student;
  await page.getByText("一个助手，两个 Server").click();
  await student.start("张三");
  await student.skip(3);
  await student.press("显示文件");
  const isUncovered = () =>
    page.locator(".result tr.fail .actual .state").evaluate((verdict) => {
      const { x, y, height } = verdict.getBoundingClientRect();
      return verdict.contains(document.elementFromPoint(x + 2, y + height / 2));
    });
  await student.retype('"arguments"', { kept: 3, erased: 8 }, "Payment Service");
  await student.check("fail pass pass");
  await page.locator(".takeaway").waitFor();
  await page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 200)));
  await expect.poll(isUncovered).toBe(true);

  await page.setViewportSize({ width: 1024, height: 768 });
  await page.locator(".completion").evaluate((element) => element.scrollIntoView());
  await student.press("投影");
  await page.locator(".is-large").waitFor();
  await expect.poll(isUncovered).toBe(true);
});

test("work that is typed with an input method survives a reload and a closed browser", async () => {
  const file = pageOf(SAMPLE);
  const browser = await startBrowser();
  const student = await browser.open(file);
  await atPrediction(student);
  await student.retype('"arguments"', {}, " // ");
  const input = await browser.context.newCDPSession(student.page);
  for (const text of ["p", "pi", "pizhu"]) {
    await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await student.sees(`// ${text}`);
  }
  await input.send("Input.insertText", { text: "批注" });
  await saved(student, "// 批注\\n");

  await student.page.reload();
  await student.press("是我，继续");
  await student.editor.getByText("// 批注", { exact: true }).waitFor();
  await browser.context.close();

  const again = await (await startBrowser({ profile: browser.profile })).open(file);
  await again.press("是我，继续");
  await again.editor.getByText("// 批注", { exact: true }).waitFor();
});

test("two tabs keep each other's work", async () => {
  const file = pageOf(SAMPLE);
  const browser = await startBrowser();
  const first = await browser.open(file);
  await atPrediction(first);
  await saved(first, '"step":"other-recipe"');
  const second = await browser.open(file);
  await second.press("是我，继续");
  await second.retype('"arguments"', { kept: 3, erased: 1 }, "1");
  await saved(second, 'R11\\" }');

  // The first tab still shows the old text, and must not save that over the new one.
  await first.press("← 上一步");
  await first.retype('"name": "get_recipe"', {}, " // 第一个标签页");
  await saved(first, "第一个标签页");
  const { text } = await second.download("交作业");
  expect(workIn(text, "schema")!.notes).toMatchObject([{ text: "第一个标签页" }]);
  expect(workIn(text, "other-recipe")!.latest!.text).toContain('R11" }');
});

test("a tab takes over the answer that was begun in another", async () => {
  const step = {
    id: "one",
    title: "One",
    instruction: "Say.",
    questions: [{ kind: "text", id: "why", prompt: "Why?" }],
  };
  const file = pageOf(JSON.stringify({ lessonFormat: 2, id: "tabs", title: "Tabs", fixture: {}, steps: [step] }));
  const browser = await startBrowser();
  const first = await browser.open(file);
  await first.start("张三");
  await first.page.locator("textarea").fill("因为");
  await saved(first, "因为");
  const second = await browser.open(file);
  await second.press("是我，继续");
  await second.page.locator("textarea").fill("因为编号不同");
  await saved(second, "编号不同");
  await first.page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect.poll(() => first.page.locator("textarea").inputValue()).toBe("因为编号不同");
});

test("a browser that stores nothing is named at once, and the hand-in carries the work to another", async () => {
  const file = pageOf(SAMPLE);
  const browser = await startBrowser();
  await browser.context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  const student = await browser.open(file);
  await student.sees("这个浏览器不允许保存作业");
  await atPrediction(student);
  await student.retype('"arguments"', {}, " // 带走");
  const path = join(scratchFolder(), "张三-kitchen.hand-in (1).json");
  writeFileSync(path, (await student.download("交作业")).text);

  const elsewhere = await (await startBrowser()).open(file);
  await elsewhere.drop(path);
  await elsewhere.press("是我，继续");
  await elsewhere.editor.getByText("// 带走").waitFor();
});

test("markup in a lesson, a name or an answer stays text", async () => {
  const markup = "</script><img src=x onerror=document.title='run'><b id=planted>x</b>";
  const question = { kind: "text", id: "why", prompt: markup };
  const fixture = { task: markup, request: { jsonrpc: "2.0", id: markup, method: "ping" } };
  const step = { id: "one", title: markup, instruction: markup, exercise: { checks: [] }, questions: [question] };
  const student = await (
    await startBrowser()
  ).open(pageOf(JSON.stringify({ lessonFormat: 2, id: "markup", title: markup, fixture, steps: [step] })));
  const { page } = student;
  await student.start("<b id=planted>Li</b>");
  await page.locator(".question textarea").fill(markup);
  await student.press("提交回答");
  await page.locator(".answer").getByText(markup).waitFor();
  expect([await page.locator("#planted, img:not(.cm-widgetBuffer)").count(), await page.title()]).toEqual([
    0,
    "MCP Roundtrip",
  ]);
});
