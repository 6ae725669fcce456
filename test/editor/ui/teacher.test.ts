import { readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { handInFiles } from "../../bench/hand-ins";
import { startEditor, type Editor } from "./support";

const template = await readFile("fixtures/templates/en/tool-call.mcp.json", "utf8");
const handIns = Object.entries(handInFiles(40)).map(([name, text]) => [`class/${name}`, text]);
const traffic = [
  { jsonrpc: "2.0", id: 1, method: "ping" },
  { jsonrpc: "2.0", id: 2, method: "tools/call", params: { name: "sign_in", arguments: { password: "hunter2" } } },
  { jsonrpc: "2.0", id: 2, result: { content: [] } },
];

let editor: Editor;
beforeAll(async () => {
  editor = await startEditor({
    theme: "dark",
    files: {
      "right.mcp.json": template,
      "wrong.mcp.json": template.replace('"id": 1', '"id": 8'),
      "noted.mcp.json": template.replace('"expect": [],', ""),
      "exercise.mcp.json": template.replace('"expect"', '"exercise": "one", "expect"'),
      "traffic.txt": traffic.map((message) => JSON.stringify(message)).join("\n"),
      ...Object.fromEntries(handIns),
      "class/cut.json": handIns[0][1].slice(0, 900),
      "class/copy.json": handIns[1][1],
    },
  });
});
afterAll(() => editor?.close());
afterEach(async () => {
  await editor.page.keyboard.press("Escape");
  await editor.runCommand("View: Close All Editors");
});

const quickInput = () => editor.page.locator(".quick-input-widget");
const choose = (label: string) => quickInput().locator(".monaco-list-row", { hasText: label }).first().click();
const shown = () => editor.page.locator(".editor-group-container.active .view-lines").first();
const saved = (name: string) => readFile(path.join(editor.workspace, name), "utf8").catch(() => "");
const notice = (text: string) => editor.page.locator(".notifications-toasts").getByText(text).waitFor();

/** Answers the editor's own file dialog. */
async function enterPath(title: string, name: string) {
  await quickInput().locator(".quick-input-title", { hasText: title }).waitFor();
  await quickInput().locator(".monaco-list-row").first().waitFor();
  await quickInput().locator("input[type=text]").fill(path.join(editor.workspace, name));
  await quickInput()
    .locator(".quick-input-progress.done, .quick-input-progress:not(.active)")
    .waitFor({ state: "attached" });
  await quickInput().getByRole("button", { name: "OK" }).click();
}

test("the Testing view finds, runs and follows the fixtures that have expect", async () => {
  const row = (name: string) => editor.page.locator(".test-explorer .monaco-list-row", { hasText: name });
  await editor.showTests();
  await row("wrong.mcp.json").waitFor();
  await editor.runCommand("Test: Run All Tests");
  await row("right.mcp.json").locator(".codicon-testing-passed-icon").waitFor();
  await row("wrong.mcp.json").locator(".codicon-testing-failed-icon").waitFor();
  // With no expect, it is a test only against a Server.
  await row("noted.mcp.json").locator(".codicon-testing-unset-icon").waitFor();
  expect(await row("exercise").count()).toBe(0);
  await editor.page.getByText('"id-mismatch" was not expected').first().waitFor();
  await editor.screenshot("teacher-tests");

  await editor.writeFile("later/added.mcp.json", template);
  await row("added.mcp.json").waitFor();
  await rm(path.join(editor.workspace, "later"), { recursive: true });
  await row("added.mcp.json").waitFor({ state: "detached" });
  await editor.runCommand("View: Toggle Panel Visibility");
  await editor.runCommand("View: Show Explorer");
});

test("Add Note writes beside the last cursor, although the panel has the focus", async () => {
  await editor.openFile("noted.mcp.json");
  await shown().getByText('"method"').click();
  await editor.runCommand("MCP Roundtrip: Show Diagram");
  await editor
    .panel()
    .locator("body")
    .click({ position: { x: 4, y: 4 } });
  await editor.runCommand("MCP Roundtrip: Add Note");
  await quickInput().getByText("Note on method").waitFor();
  await quickInput().locator("input[type=text]").fill("调用工具 */");
  await editor.page.keyboard.press("Enter");
  await editor.panel().getByText("调用工具 */").first().waitFor();
  await editor.runCommand("File: Save");
  await expect.poll(() => saved("noted.mcp.json")).toContain('    // 调用工具 */\n    "method"');
});

describe("fixtures", () => {
  test("Make Variant leaves the original and an earlier variant alone", async () => {
    for (const name of ["right.doc-id.mcp.json", "right.doc-id-2.mcp.json"]) {
      await editor.openFile("right.mcp.json");
      await editor.runCommand("MCP Roundtrip: Make Variant");
      await quickInput().getByText("Another document").waitFor();
      await editor.screenshot("teacher-variant");
      await choose("Another document");
      await editor.page.locator(".tab.active", { hasText: name }).waitFor();
      expect(await saved(name)).toContain('"expect": ["doc-id-mismatch"]');
    }
    expect(await saved("right.mcp.json")).toBe(template);
  });

  test("an exercise gives neither a variant nor a fixture", async () => {
    await editor.openFile("exercise.mcp.json");
    await editor.runCommand("MCP Roundtrip: Make Variant");
    await notice("would give away");
    await editor.runCommand("MCP Roundtrip: New Fixture");
    await quickInput().getByText("Reading a resource").waitFor();
    expect(await quickInput().getByText("read_notice").count()).toBe(0);
  });

  test("New Fixture starts from a template, or from an exchange in any text", async () => {
    await editor.runCommand("MCP Roundtrip: New Fixture");
    await choose("A tool call and its result");
    await editor.page.locator(".tab.active", { hasText: "tool-call.mcp.json" }).waitFor();
    expect(await saved("tool-call.mcp.json")).toBe(template);

    await editor.openFile("traffic.txt");
    await editor.runCommand("MCP Roundtrip: New Fixture");
    await quickInput().getByText("At the cursor").waitFor();
    await editor.screenshot("teacher-new-fixture");
    await choose("sign_in");
    await expect.poll(() => saved("sign_in.mcp.json")).toContain('"password": "[REDACTED]"');
  });
});

test("New Lesson gives a copy with completion, and one error for one mistake", async () => {
  await editor.runCommand("MCP Roundtrip: New Lesson");
  await editor.page.locator(".quick-input-widget").getByText("Copy a built-in lesson").waitFor();
  await editor.page.keyboard.press("Enter");
  await shown().getByText("lessonFormat").waitFor();
  expect(await saved("my-lesson.lesson.json")).toMatch(/"id": "lesson-\w+"/);

  const { keyboard } = editor.page;
  await shown().getByText('"lessonFormat"').click();
  await keyboard.press("End");
  await keyboard.insertText(' "titel": "x",');
  await editor.page.locator(".squiggly-error").waitFor();
  await keyboard.press("Enter");
  await keyboard.press("Control+Space");
  await editor.page.locator(".suggest-widget").getByText("$schema").waitFor();
  await keyboard.press("Escape");
  await editor.runCommand("Problems: Focus on Problems View");
  await editor.page.locator(".markers-panel").getByText('Did you mean "title"?').waitFor();
  expect(await editor.page.locator(".squiggly-error, .squiggly-warning").count()).toBe(1);
  await editor.screenshot("teacher-lesson");

  await editor.runCommand("File: Revert File");
  await shown().getByText('"lessonFormat"').click();
  await keyboard.press("End");
  await keyboard.press("Backspace");
  await editor.page.locator(".markers-panel").getByText("Expected comma").waitFor();
  const listed = editor.page.locator(".markers-panel .monaco-list-row", { hasText: "my-lesson.lesson.json" });
  await expect.poll(() => listed.locator(".monaco-count-badge").innerText()).toBe("1");
  await editor.runCommand("View: Toggle Panel Visibility");
  await editor.runCommand("File: Revert File");
});

test("Save Worksheet and Key asks for the language, and writes the pages", async () => {
  await editor.openFile("my-lesson.lesson.json");
  await editor.runCommand("MCP Roundtrip: Save Worksheet and Key");
  await choose("简体中文");
  await enterPath("Where should the worksheet", "");
  await notice("Open them in a browser");
  const pages = (await readdir(editor.workspace)).filter((name) => name.endsWith(".html"));
  expect(pages).toContain("格式写对了-不等于查到了 教师用参考答案.html");
  expect(pages).toContain("格式写对了-不等于查到了 学习单（第 1 份，共 2 份）.html");
});

test("Review Hand-ins shows the class in either language, and its buttons save both forms", async () => {
  await editor.runCommand("MCP Roundtrip: Review Hand-ins");
  await enterPath("Which folder holds", "class/");
  await editor.panel().getByText("40 hand-ins. 1 duplicate. 1 file could not be read.").waitFor();
  await editor.screenshot("teacher-review-en");
  await editor.setSettings({ "mcpRoundtrip.language": "zh-cn" });
  await editor.panel().getByText("最常见的混淆").waitFor();
  await editor.screenshot("teacher-review-zh");

  for (const [button, name, start] of [
    ["保存为 CSV 表格", "class/全班作业汇总.csv", /^\uFEFF"课程"/],
    ["保存为网页", "class/全班作业汇总.html", /^<!DOCTYPE html>(?![^]*command:)/],
  ] as const) {
    await editor.panel().getByText(button).click();
    await quickInput().getByRole("button", { name: "OK" }).click();
    await expect.poll(() => saved(name)).toMatch(start);
  }
  await editor.writeFile("names.txt", "1 张三\n41 李四");
  await editor.panel().getByText("对照名单，看谁没交").click();
  await enterPath("选择名单", "names.txt");
  await editor.panel().getByText("41 李四").waitFor();
  await editor.screenshot("teacher-review-names");
  await editor.writeFile("class/cut.json", "");
  await editor.panel().getByText("重新读取文件夹").click();
  await editor
    .panel()
    .getByText(/^共 40 份作业。名单上有 1 人未交。1 个文件有重复。$/)
    .waitFor();
  await editor.panel().locator("nav").getByText("6. 改请求编号").click();
  await editor.screenshot("teacher-review-step");
  await editor.setSettings({ "mcpRoundtrip.language": "en" });
});

test.each([
  ["MCP Lesson", "读懂 MCP 报文的五节课", "Start Lesson", "Your name or seat"],
  ["Learn MCP from its messages", "Did this response answer this request?", "Open Example", undefined],
])("the walkthrough “%s” shows its page, and its button works", async (title, heading, button, next) => {
  await editor.page.getByLabel("Application Menu").click();
  await editor.page.getByRole("menuitem", { name: "Help" }).hover();
  await editor.page.getByRole("menuitem", { name: "Open Walkthrough" }).click({ delay: 200 });
  await choose(title);
  await editor.panel().getByText(heading).waitFor();
  await editor.screenshot(`teacher-walkthrough-${button}`);
  await editor.page.locator(".getting-started-step.expanded .monaco-button", { hasText: button }).click();
  await (next ? editor.panel().getByText(next) : quickInput().getByPlaceholder("Choose an example")).waitFor();
});
