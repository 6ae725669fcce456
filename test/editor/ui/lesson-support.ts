import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect } from "vitest";
import { readHandIn } from "../../../src/classroom/hand-in/format";
import { type Editor, eventually } from "./support";

/** Does what a student does: clicks what is visible, and types. */
export class Student {
  constructor(readonly editor: Editor) {}

  get panel() {
    return this.editor.panel();
  }

  get lines() {
    return this.editor.page.locator(".editor-group-container .view-line");
  }

  press(name: string | RegExp) {
    return this.panel.getByRole("button", { name, exact: true }).first().click();
  }

  sees(text: string | RegExp) {
    return this.panel.getByText(text).first().waitFor();
  }

  /** Clicks the end of the nth line that holds `line`, deletes some characters before its last `kept`, and types. */
  async retype(line: string, { nth = 0, kept = 0, erased = 0 }, text: string) {
    const { page } = this.editor;
    await this.panel.locator(".exercise-file").waitFor();
    // A panel that has just loaded takes the focus once, so the place is found again until the text has kept it.
    await eventually(async () => {
      const lines = this.lines.filter({ hasText: line });
      const boxes = await lines.evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
      // The editor reuses its lines' elements, so their order is not that of the text.
      const box = boxes.sort((a, b) => a.y - b.y)[nth];
      expect(box?.height).toBeGreaterThan(0);
      await page.mouse.click(box.x + 4, box.y + box.height / 2);
      await page.keyboard.press("End");
      for (let count = 0; count < kept; count++) await page.keyboard.press("ArrowLeft");
      for (let count = 0; count < erased; count++) await page.keyboard.press("Shift+ArrowLeft");
      await this.panel.locator("body").evaluate(() => new Promise(requestAnimationFrame));
      expect(await page.locator(".editor-group-container .monaco-editor.focused").count()).toBe(1);
    });
    await (text ? page.keyboard.insertText(text) : page.keyboard.press("Backspace"));
  }

  /** Presses a button that asks before it acts, and agrees. */
  async confirm(name: string) {
    await this.press(name);
    await this.panel.getByRole("dialog").getByRole("button", { name }).click();
  }

  async predict(states: string) {
    for (const [index, state] of states.split(" ").entries())
      await this.panel.locator("[data-predict]").nth(index).locator(`[value=${state}]`).click();
  }

  /** How many ids have their word, and how many messages their hint. */
  helpInText() {
    return this.lines
      .locator("span")
      .evaluateAll(
        (spans) =>
          spans.filter((span) =>
            /编号|请求执行/.test(
              getComputedStyle(span, "::after").content + (span.children.length ? "" : span.textContent),
            ),
          ).length,
      );
  }

  async check(prediction: string, result: string) {
    await this.predict(prediction);
    await this.expectNoVerdict();
    await this.press(/^(检查报文与对应关系|Check the messages)/);
    await expect.poll(() => this.results()).toBe(result);
  }

  results() {
    return this.panel.locator(".result tbody tr").evaluateAll((rows) => rows.map((row) => row.className).join(" "));
  }

  async expectNoVerdict() {
    const { page } = this.editor;
    await expect.poll(() => page.locator(".squiggly-error").count()).toBe(0);
    await expect.poll(() => page.locator("#status\\.problems").innerText()).toMatch(/^\s*0\s+0\s*$/);
    const verdicts = ".result, .board, .completion, [data-course=stopped], [data-course=unlinked]";
    expect(await this.panel.locator(verdicts).count()).toBe(0);
    expect((await this.panel.locator(".figure, .messages").allTextContents()).join()).not.toMatch(/[✓✗≠]/);
  }

  async answer(prompt: string, give: { text?: string; options?: string[]; places?: string[] }) {
    const question = this.panel.locator(".question", { hasText: prompt });
    if (give.text) await question.getByRole("textbox").pressSequentially(give.text);
    for (const option of give.options ?? []) await question.getByLabel(option, { exact: true }).click();
    for (const [card, place] of (give.places ?? []).entries())
      await question.locator(".card").nth(card).getByLabel(place, { exact: true }).click();
    await question.getByRole("button", { name: /^(提交|Submit)/ }).click();
    await question.locator(".answer.first").waitFor();
  }

  async handIn(file: string) {
    // The file is absent for a moment during each save.
    return readHandIn(await eventually(() => readFile(path.join(this.editor.workspace, file), "utf8"))).value!;
  }
}
