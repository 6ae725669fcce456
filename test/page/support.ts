import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { provideChromium } from "../editor/launch/browser.mjs";

export const COURSE = resolve("dist/page/index.html");
export const SAMPLE = readFileSync("test/classroom/lesson-samples/format-2.lesson.json", "utf8");

/** A folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "roundtrip-page-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

export const cli = (...args) =>
  execFileSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8", stdio: "pipe" });

export function pageOf(lesson: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "own.lesson.json"), lesson);
  cli("page", join(folder, "own.lesson.json"), "--out", join(folder, "课 1.html"));
  return join(folder, "课 1.html");
}

/** A browser that fails the test if a page throws, breaks its own policy or asks the network for anything. */
export async function startBrowser({ profile = scratchFolder(), ...options } = {}) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: provideChromium(),
    viewport: { width: 1366, height: 768 },
    locale: "zh-CN",
    offline: true,
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
    ...options,
  });
  context.setDefaultTimeout(20_000);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => !/^(?:file|blob|data):/.test(request.url()) && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const open = async (file: string, hash = "") => {
    const page = await context.newPage();
    await page.goto(pathToFileURL(file).href + hash);
    await page.locator(".top").waitFor();
    return new Visitor(page);
  };
  return { context, profile, open };
}

/** Does what a person does: clicks what is visible, and types. */
export class Visitor {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.locator(".cm-content");
  }

  press(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  sees(text: string | RegExp) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async start(name: string) {
    await this.page.locator("#student").fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.locator(".lesson footer").waitFor();
  }

  async skip(count = 1) {
    for (let left = count; left > 0; left--) {
      const heading = await this.page.locator("main h1").innerText();
      await this.press(/^(暂时跳过|Skip for now|下一步 →|Next step →)$/);
      await expect.poll(() => this.page.locator("main h1").innerText()).not.toBe(heading);
    }
  }

  /** Goes to the end of the first line that holds `line`, deletes some characters before its last `kept`, and types. */
  async retype(line: string, { kept = 0, erased = 0 }, text: string) {
    const { keyboard } = this.page;
    const found = this.page.locator(".cm-line", { hasText: line }).first();
    const { width, height } = (await found.boundingBox())!;
    await found.click({ position: { x: width - 2, y: height - 4 } });
    for (let count = 0; count < kept; count++) await keyboard.press("ArrowLeft");
    for (let count = 0; count < erased; count++) await keyboard.press("Backspace");
    await keyboard.insertText(text);
  }

  async check(prediction: string) {
    for (const [index, state] of prediction.split(" ").entries())
      await this.page.locator("[data-predict]").nth(index).locator(`[value=${state}]`).click();
    await this.press(/^(检查报文与对应关系|Check the messages)/);
    await this.page.locator(".result").waitFor();
  }

  /** Gives the name and the text of the file that a button downloads. */
  async download(button: string | RegExp) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  /** As from a file manager, so that folders work too. */
  async drop(...files: string[]) {
    const input = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await input.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }

  async screenshot(name: string) {
    mkdirSync(".cache/screenshots", { recursive: true });
    await this.page.screenshot({ path: `.cache/screenshots/page-${name}.png` });
  }
}
