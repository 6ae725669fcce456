// Times what a person sees, from the key going down to the page changing. Both ends read the same wall clock.
import { onTestFinished, test } from "vitest";
import { conversation, pretty } from "../../bench/conversations";
import { median, ms, table } from "../../bench/timing";
import { lessonFixture } from "../../support/lesson";
import { startEditor } from "./support";

const KEYSTROKES = 15;

/** Resolves to the time at which the selector comes to match, or stops matching. */
const timeOfChange = (body, [selector, isWanted]) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} did not change.`)), 30_000);
    const observer = new MutationObserver(() => {
      if (Boolean(body.querySelector(selector)) !== isWanted) return;
      observer.disconnect();
      resolve(Date.now());
    });
    observer.observe(body, { subtree: true, childList: true, attributes: true });
  });

/** Opens one file in a new window, and later the lesson's. */
async function timeStart(first: string, text: string) {
  // A workspace that already held the lesson's file would activate the extension at start-up.
  const editor = await startEditor({ files: { "empty.ini": "", [first]: text } });
  onTestFinished(() => editor.close());
  for (const name of new Set(["empty.ini", first])) {
    await editor.openFile(name);
    await editor.page.waitForTimeout(5000);
  }
  await editor.writeFile("round.mcp.json", lessonFixture("round-2-request-id"));
  const body = editor.page.locator("body");
  const times = ['.monaco-editor[data-uri$="round.mcp.json"]', ".squiggly-error"].map((selector) =>
    body.evaluate(timeOfChange, [selector, true]),
  );
  await editor.openFile("round.mcp.json");
  const [opened, marked] = await Promise.all(times);
  await editor.runCommand("Developer: Show Running Extensions");
  const listed = editor.page.locator(".runtime-extensions-editor .extension", { hasText: "MCP Roundtrip" });
  const activation = Number(/(\d+)ms/.exec(await listed.locator(".activation-time").innerText())[1]);
  await editor.close();
  return { activation, toSquiggle: marked - opened };
}

test("times activation", async () => {
  const [cold, afterOther] = [[], []];
  for (let run = 0; run < 3; run++) {
    // A file of this kind does not activate the extension.
    cold.push(await timeStart("empty.ini", ""));
    afterOther.push(await timeStart("notes.md", "# Notes\n"));
  }
  const row = table("Activation", "What", "Time");
  const timeOf = (runs, name) => ms(median(runs.map((run) => run[name])));
  row("Activation on a file with no MCP, by the editor's own count", timeOf(afterOther, "activation"));
  row("Activation on the lesson's file, by the editor's own count", timeOf(cold, "activation"));
  row("File in view to first squiggle, activation included", timeOf(cold, "toSquiggle"));
  row("The same, after a file with no MCP", timeOf(afterOther, "toSquiggle"));
});

test("times typing and the panel", async () => {
  const files = { "round.mcp.json": lessonFixture(), "long.mcp.json": pretty(conversation(10_000, "2025-11-25")) };
  const editor = await startEditor({ files, settings: { "editor.quickSuggestions": false } });
  onTestFinished(() => editor.close());
  const { page } = editor;
  const rows = [];

  for (const [name, label, idLine] of [
    ["round.mcp.json", "the lesson's file", /"id": 3,/],
    ["long.mcp.json", "10,000 messages", /"id": 2,/],
  ]) {
    if (rows.length > 0) await page.getByRole("tab", { name: /^Diagram/ }).click({ button: "middle" });
    await editor.openFile(name);
    await page.waitForTimeout(5000);
    const clicked = Date.now();
    await page.getByRole("button", { name: "Show Diagram" }).click();
    const painted = await editor
      .panel()
      .locator(".arrow")
      .first()
      .evaluate(() => {
        const [{ startTime }] = performance.getEntriesByName("first view");
        return { at: performance.timeOrigin + startTime, own: startTime };
      });
    rows.push([
      `Click to first arrow in the panel, ${label}`,
      `${ms(painted.at - clicked)} (${ms(painted.own)} in the page)`,
    ]);

    const lines = files[name].split("\n");
    const line = lines.findLastIndex((text) => idLine.test(text));
    await editor.runCommand("View: Focus First Editor Group");
    await page.keyboard.press("Control+g");
    await page.keyboard.type(`${line + 1}:${lines[line].length - 1}\n`);
    const [toMarker, toDiagram] = [[], []];
    for (let stroke = 0; stroke < 2 * KEYSTROKES; stroke++) {
      const isBreaking = stroke % 2 === 0;
      const changes = [
        page.locator("body").evaluate(timeOfChange, [".squiggly-error", isBreaking]),
        editor.panel().locator("body").evaluate(timeOfChange, ['[data-course="unlinked"]', isBreaking]),
      ];
      await page.waitForTimeout(700);
      const pressed = Date.now();
      await page.keyboard.press(isBreaking ? "-" : "Backspace");
      const [marker, diagram] = await Promise.all(changes);
      toMarker.push(marker - pressed);
      toDiagram.push(diagram - pressed);
    }
    rows.push(
      [`Keystroke to diagnostic, ${label}`, ms(median(toMarker))],
      [`Keystroke to diagram, ${label}`, ms(median(toDiagram))],
    );
  }

  const frames = await editor
    .panel()
    .getByRole("listbox")
    .evaluate(async (list) => {
      const gaps = [];
      for (let last = performance.now(); gaps.length < 240; last = performance.now()) {
        list.scrollTop += 60;
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
      }
      return { gaps: gaps.sort((a, b) => a - b), rows: list.querySelectorAll(".arrow").length };
    });
  rows.push([
    "Frame while scrolling 10,000 messages: median, 95th percentile",
    `${ms(frames.gaps[120])}, ${ms(frames.gaps[228])}`,
  ]);
  rows.push(["Rows in the page", frames.rows]);
  const row = table("In the window", "What", "Time");
  for (const cells of rows) row(...cells);
});
