import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Student } from "./lesson-support";
import { type Editor, startEditor } from "./support";

let editor: Editor;

beforeAll(async () => {
  const round = await readFile("fixtures/lesson-en/round.mcp.json", "utf8");
  editor = await startEditor({
    files: {
      "round.mcp.json": round.replace('"enum": ["D2", "D3"]', '"pattern": "^E[0-9]$"'),
      "recipes.lesson.json": await readFile("test/classroom/lesson-samples/format-1.lesson.json"),
    },
    // This moves the extension from the server to the browser, where vscode.dev runs it.
    settings: { "remote.extensionKind": { "mcp-roundtrip.mcp-roundtrip": ["web"] } },
  });
});
afterAll(() => editor?.close());

test("in a web worker, a changed id is marked, explained and drawn, and sending says why it cannot", async () => {
  const { page } = editor;
  const panel = editor.panel();
  await editor.openFile("round.mcp.json");
  // The only error so far is that D2 does not fit the pattern.
  await page.locator(".squiggly-error").waitFor();
  const loadedExtension = () =>
    performance.getEntriesByName("code/extHost/didLoadExtensionCode/mcp-roundtrip.mcp-roundtrip").length;
  expect(await Promise.all(page.workers().map((worker) => worker.evaluate(loadedExtension)))).toContain(1);

  await page.keyboard.press("Control+g");
  await page.keyboard.type("8:11\n");
  await page.keyboard.press("Delete");
  await page.keyboard.type("8");
  await expect.poll(() => page.locator(".squiggly-error").count()).toBe(2);
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget").getByText("Explain id-mismatch").waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(() => panel.locator(".explanation mark").allInnerTexts()).toEqual(["3", "8"]);
  await panel.locator(".arrow[data-course=unlinked]").waitFor();

  await editor.runCommand("MCP Roundtrip: Send for Real");
  await page.locator(".notification-toast").getByText("an extension that runs in a browser cannot").waitFor();
  await editor.screenshot("web-worker-diagram");
  await editor.runCommand("File: Revert File");
  await editor.runCommand("View: Close All Editors");
});

test("in a web worker, a lesson's answer reaches the hand-in in the open folder", async () => {
  const student = new Student(editor);
  await editor.runCommand("MCP Roundtrip: Start Lesson");
  await student.panel.getByLabel("Your name or seat").fill("座位 12");
  await student.press("Start the lesson");
  await student.retype('"arguments"', { kept: 3, erased: 1 }, "1");
  await student.sees('"R10" → "R11"');
  await student.check("pass pass pass pass", "pass pass pass fail");
  await student.answer("What is still unknown?", { text: "R11" });
  await expect
    .poll(async () => (await student.handIn("座位-12/座位-12.hand-in.json")).steps[0])
    .toMatchObject({ rounds: [{}], answers: [{ value: "R11" }] });
  await student.press("Hand in");
  await student.sees("座位-12.hand-in.json");
  await editor.screenshot("web-worker-hand-in");
});
