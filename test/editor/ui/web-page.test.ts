import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SAMPLE, startBrowser } from "../../page/support";
import { Student } from "./lesson-support";
import { startEditor } from "./support";

test("the editor saves a lesson as a page, and each continues from the other's hand-in", async () => {
  const editor = await startEditor({ files: { "kitchen.lesson.json": SAMPLE } });
  onTestFinished(() => editor.close());
  const inWorkspace = (name: string) => path.join(editor.workspace, name);
  await editor.openFile("kitchen.lesson.json");
  await editor.runCommand("MCP Roundtrip: Save Lesson as Web Page");
  const page = "A-kitchen-with-two-Servers.html";
  await expect.poll(() => editor.page.locator(".quick-input-box input").inputValue()).toBe(inWorkspace(page));
  await editor.page.keyboard.press("Enter");
  await editor.page.getByText(`Saved ${page}`).first().waitFor();

  const inPage = await (await startBrowser({ locale: "en-US" })).open(inWorkspace(page));
  await inPage.start("Li");
  await inPage.skip(3);
  await inPage.retype('"arguments"', {}, " // from the page");
  const { name, text } = await inPage.download("Hand in");
  writeFileSync(inWorkspace(name), text);

  const student = new Student(editor);
  await editor.runCommand("MCP Roundtrip: Start Lesson");
  await student.panel.getByLabel("Your name or seat").fill("Li");
  await student.press("I am Li: continue");
  await student.retype("// from the page", {}, ", and the editor");
  const notes = async () => (await student.handIn("Li/Li.hand-in.json")).steps.at(-1)!.notes;
  await expect.poll(notes).toMatchObject([{ text: "from the page, and the editor" }]);

  await inPage.drop(inWorkspace("Li/Li.hand-in.json"));
  await inPage.press("Yes, continue");
  await inPage.editor.getByText("// from the page, and the editor").waitFor();
});
