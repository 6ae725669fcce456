// Times what a person sees, from the key going down to the page changing. Both ends read the same wall clock.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inject, onTestFinished, test } from "vitest";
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

/**
 * Makes the installed extension write down how long it takes to load and to activate. The editor's own count also holds
 * the time of the other extensions that start between the two.
 */
function noteOwnTime(): () => number {
  const { extensions, temporary } = inject("installation");
  const folder = readdirSync(extensions).find((name) => name.startsWith("mcp-roundtrip"));
  const [entry, note] = [path.join(extensions, folder, "dist/extension.js"), path.join(temporary, "activation.txt")];
  const timed = `const loading = performance.now();
    ${readFileSync(entry, "utf8")}
    const [loadTime, { activate }] = [performance.now() - loading, module.exports];
    module.exports = { activate(context) {
      const started = performance.now();
      activate(context);
      require("node:fs").writeFileSync(${JSON.stringify(note)}, String(loadTime + performance.now() - started));
    } };`;
  writeFileSync(entry, timed);
  return () => Number(readFileSync(note, "utf8"));
}

test("times activation", async () => {
  const ownTime = noteOwnTime();
  const [toSquiggle, activations] = [[], []];
  for (let run = 0; run < 5; run++) {
    const editor = await startEditor({ files: { "other.json": "{}" } });
    onTestFinished(() => editor.close());
    await editor.openFile("other.json");
    await editor.page.waitForTimeout(5000);
    activations.push(ownTime());
    await editor.writeFile("round.mcp.json", lessonFixture("round-2-request-id"));
    const body = editor.page.locator("body");
    const times = ['.monaco-editor[data-uri$="round.mcp.json"]', ".squiggly-error"].map((selector) =>
      body.evaluate(timeOfChange, [selector, true]),
    );
    await editor.openFile("round.mcp.json");
    const [opened, marked] = await Promise.all(times);
    toSquiggle.push(marked - opened);
    await editor.close();
  }
  const row = table("Activation", "What", "Time");
  row("Loading and activating, with no MCP open", ms(median(activations)));
  row("File in view to first squiggle, loading the checker included", ms(median(toSquiggle)));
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
