import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { provideChromium } from "../editor/launch/browser.mjs";

const RUNS = 7;
const PAGE = resolve("dist/page/index.html");
const folder = mkdtempSync(join(tmpdir(), "roundtrip-bench-"));
const browser = await chromium.launch({ executablePath: provideChromium(), args: ["--disable-gpu"] });

/** The median of the page's own clock, from an event to the frame after an element has appeared. Each run is a fresh profile. */
async function measure(what, selector, prepare, hash = "") {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ locale: "en-US" });
    await page.addInitScript((wanted) => {
      let started = 0;
      for (const type of ["change", "keydown"]) addEventListener(type, () => (started = performance.now()), true);
      globalThis.elapsed = new Promise((resolve) => {
        const look = () =>
          document.querySelector(wanted) && requestAnimationFrame(() => resolve(performance.now() - started));
        new MutationObserver(look).observe(document, { childList: true, subtree: true, attributes: true });
      });
    }, selector);
    await page.goto(pathToFileURL(PAGE).href + hash);
    await prepare(page);
    times.push(await page.evaluate("elapsed"));
    await page.close();
  }
  console.log(`| ${what} | ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms |`);
}

function recordingOf(count) {
  const path = join(folder, `${count}.mcp.jsonl`);
  const lines = Array.from({ length: count / 2 }, (_, id) => [
    { jsonrpc: "2.0", id, method: "tools/call", params: { name: "echo", arguments: { message: `Message ${id}` } } },
    { jsonrpc: "2.0", id, result: { content: [{ type: "text", text: `Echo: Message ${id}` }] } },
  ]);
  writeFileSync(
    path,
    lines
      .flat()
      .map((message) => JSON.stringify(message))
      .join("\n"),
  );
  return path;
}

console.log(
  `| What | Median |\n| --- | --- |\n| Size, with the whole course | ${(statSync(PAGE).size / 1e6).toFixed(2)} MB |`,
);
await measure("Opening, to the name box", "#student", () => {});
for (const count of [10, 10_000, 100_000])
  await measure(
    `A file of ${count} messages, to its diagram`,
    ".rows svg",
    (page) => page.setInputFiles("[type=file]", recordingOf(count)),
    "#inspect",
  );
await measure("A typo in an exercise, to its mark", ".squiggle", async (page) => {
  await page.locator("[name=lesson]").nth(1).click();
  await page.fill("#student", "Li");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Skip for now" }).click();
  await page.getByRole("button", { name: "Skip for now" }).click();
  await page.getByRole("button", { name: "Skip for now" }).click();
  await page.getByRole("button", { name: "Skip for now" }).click();
  await page.locator(".cm-content .id").first().click();
  await page.keyboard.press("x");
});
await browser.close();
rmSync(folder, { recursive: true });
