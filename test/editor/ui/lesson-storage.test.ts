import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Student } from "./lesson-support";
import { type Editor, eventually, startEditor } from "./support";

// A teacher's own lesson, in English, with no folder open. Each test goes on from the last.
const HAND_IN = "Seat-12/Seat-12.hand-in.json";
const ALONE = JSON.stringify(
  {
    exercise: "alone",
    request: { jsonrpc: "2.0", id: 1, method: "ping" },
    response: { jsonrpc: "2.0", id: 2, result: {} },
  },
  null,
  2,
);
let editor: Editor;
let student: Student;

beforeAll(async () => {
  const lesson = await readFile("test/classroom/lesson-samples/format-1.lesson.json", "utf8");
  const files = { "recipes.lesson.json": lesson, "broken.lesson.json": "{", "alone.mcp.json": ALONE };
  editor = await startEditor({ files, folder: false, theme: "dark" });
  student = new Student(editor);
});
afterAll(() => editor?.close());

const firstStep = async (file = HAND_IN) => (await student.handIn(file)).steps[0];

async function chooseFolder(folder: string, rows: number) {
  const dialog = editor.page.locator(".quick-input-widget");
  await dialog.locator(".monaco-list-row").first().waitFor();
  await dialog.locator("input[type=text]").fill(`${folder}/`);
  await expect.poll(() => dialog.locator(".monaco-list-row").count()).toBe(rows);
  await dialog.getByRole("button", { name: "Save here" }).click();
}

test("a lesson in the chosen folder, with another tool and other labels, works", async () => {
  await editor.runCommand("MCP Roundtrip: Start Lesson");
  await student.press("Choose another folder…");
  await chooseFolder(editor.workspace, 1);
  await student.sees("broken.lesson.json, line 1");
  await student.panel.getByRole("radio", { name: "Finding a recipe", checked: true }).waitFor();
  await student.panel.getByLabel("Your name or seat").fill("Seat 12");
  await editor.screenshot("lesson-en-start");
  await student.press("Start the lesson");

  await student.retype('"arguments"', { kept: 3, erased: 1 }, "1");
  await student.sees('"R10" → "R11"');
  await editor.screenshot("lesson-en-predict");
  await student.check("pass pass pass pass", "pass pass pass fail");
  await editor.screenshot("lesson-en-result");
});

test("a failed write is shown at once and tried again", async () => {
  const file = path.join(editor.workspace, HAND_IN);
  await expect.poll(async () => (await firstStep()).rounds).toHaveLength(1);
  await rm(file);
  await mkdir(file);
  await student.answer("What is still unknown?", { text: "R11" });
  await student.panel.getByRole("alert").getByText("Your work is not saved.").waitFor();
  await editor.screenshot("lesson-en-failed");
  await rmdir(file);
  await student.panel.getByRole("alert").waitFor({ state: "detached" });
  expect(await firstStep()).toMatchObject({ rounds: [{}], answers: [{ value: "R11" }] });
});

test("a killed editor loses nothing, and a damaged hand-in is left as it is", async () => {
  await student.retype('"method"', {}, " // unsaved");
  await expect.poll(async () => (await firstStep()).notes).toHaveLength(1);
  await editor.close();
  const [file, damaged] = [path.join(editor.workspace, HAND_IN), '{"handInFormat": 1, "stu'];
  await writeFile(file, damaged);
  await editor.launch();
  await editor.runCommand("MCP Roundtrip: Start Lesson");
  await student.press("Yes, continue");
  await student.lines.filter({ hasText: "unsaved" }).waitFor();
  await expect.poll(() => student.results()).toBe("pass pass pass fail");
  await expect.poll(() => firstStep("Seat-12/Seat-12-2.hand-in.json")).toMatchObject({ answers: [{ value: "R11" }] });
  expect(await readFile(file, "utf8")).toBe(damaged);
});

test("a note can be added, and the work saved as a page and as a copy, all by buttons", async () => {
  const dialog = editor.page.locator(".quick-input-widget");
  await student.press("Add a note");
  await dialog.locator("input[type=text]").fill("<b>by button</b>");
  await editor.page.keyboard.press("Enter");
  await student.lines.filter({ hasText: "button" }).waitFor();
  await student.press("Hand in");
  await student.press("Save as a readable page…");
  await dialog.locator(".monaco-list-row").first().waitFor();
  await dialog.getByRole("button", { name: "OK" }).click();
  const page = path.join(editor.workspace, "Seat-12/Seat-12-2.html");
  await expect.poll(() => readFile(page, "utf8")).toContain("&lt;b>by button");

  await student.press("Save a copy to…");
  await chooseFolder(editor.workspace, 2);
  await expect.poll(() => firstStep("Seat-12-2.hand-in.json")).toMatchObject({ rounds: [{}] });
  await editor.runCommand("Notifications: Clear All Notifications");
  await student.press("1. Another recipe, done");
});

test("on a projector the text is large, a trial leaves the student's work alone, and a reload keeps the view", async () => {
  const lineHeight = () => eventually(async () => (await student.lines.first().boundingBox())!.height);
  const normal = await lineHeight();
  await editor.page.setViewportSize({ width: 1024, height: 768 });
  await student.press("Projector");
  await student.confirm("Start a trial");
  await student.sees("No value changed");
  await expect.poll(lineHeight).toBeGreaterThan(normal * 1.4);
  await student.retype('"recipe":', { kept: 3, erased: 1 }, "1");
  await student.sees('"R10" → "R11"');
  await editor.screenshot("lesson-en-projector-file");
  await student.check("pass pass pass pass", "pass pass pass fail");
  // The result gets the whole window, and the failing check is in it.
  await student.lines.first().waitFor({ state: "hidden" });
  const [row, footer] = [student.panel.locator(".result tr.fail"), student.panel.locator("footer")];
  await expect.poll(async () => (await footer.boundingBox())!.y - (await row.boundingBox())!.y).toBeGreaterThan(40);
  await editor.screenshot("lesson-en-projector");
  await student.press("Back to Seat 12");
  await student.sees("The reply still holds R10.");
  expect((await firstStep("Seat-12/Seat-12-2.hand-in.json")).rounds).toHaveLength(1);
  expect(await student.handIn("Trial/Trial.hand-in.json")).toMatchObject({ isTrial: true });

  await editor.reload();
  await student.press("Yes, continue");
  await student.panel.locator(".is-large .result").waitFor();
  await student.press("Projector");
  await expect.poll(lineHeight).toBe(normal);
  await editor.page.setViewportSize({ width: 1366, height: 768 });
});

test("an exercise file opened alone resumes its lesson, or else offers a plain check", async () => {
  for (const [file, expected] of [
    ["Seat-12/01-other-recipe.mcp.json", "Are you Seat 12?"],
    ["alone.mcp.json", "came without its lesson"],
  ]) {
    await editor.runCommand("View: Close All Editors");
    await editor.openFile(file);
    await editor.runCommand("MCP Roundtrip: Show Diagram");
    await student.panel.locator(".figure").waitFor();
    expect(await student.panel.locator(".verdicts .fail, [data-course=unlinked]").count()).toBe(0);
    await student.press("Predict and check");
    await student.sees(expected);
  }
  await student.check("pass pass pass pass", "pass unchecked fail unchecked");
  await editor.screenshot("lesson-en-alone");
});
