import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COURSE, scratchFolder, startBrowser } from "./support";

async function inspector(options = {}) {
  const visitor = await (await startBrowser({ locale: "en-US", ...options })).open(COURSE, "#inspect");
  const paste = async (text: string) => {
    await visitor.editor.click();
    await visitor.page.keyboard.press("ControlOrMeta+a");
    await visitor.page.keyboard.insertText(text);
  };
  return Object.assign(visitor, { paste });
}

const call = (id, city) =>
  JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "weather", arguments: { city } } });
const said = (id, text) => JSON.stringify({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } });

test("a paste gets its findings, its diagram and its details, and its markup stays text", async () => {
  const visitor = await inspector();
  const { page } = visitor;
  const markup = "<b id=planted><img src=x>";
  await visitor.paste([call(1, markup), said(1, markup), call(2, "Oslo"), said("2", "Rain")].join("\n"));
  await visitor.sees("id-mismatch");
  expect(await page.locator(".squiggle.error").allInnerTexts()).toEqual(['"2"']);
  await visitor.press("Explain");
  await page.locator(".explanation").getByText("id-mismatch").waitFor();
  await page.locator(".rows").press("Home");
  await page.locator(".details").getByText(markup).first().waitFor();
  expect(await page.locator("#planted, .pane img").count()).toBe(0);
  expect((await visitor.download("Export SVG")).text).toContain("&lt;b id=planted");

  await visitor.press("中文");
  await visitor.sees("导出 SVG");
  await visitor.paste("2026-01-05 [pantry] [error] spawn uvx ENOENT\nMCP error -32000: Connection closed");
  await visitor.sees(/找不到命令 "uvx"/);
});

test("a tool's pattern is checked, with no eval", async () => {
  const visitor = await inspector();
  const tools = [{ name: "weather", inputSchema: { type: "object", properties: { city: { pattern: "^[A-Z]" } } } }];
  await visitor.paste(JSON.stringify({ tools, request: JSON.parse(call(1, "oslo")) }, null, 1));
  await visitor.sees("tool-arguments-invalid");
});

test("a dropped file is read by its name and its BOM, and the details show no secret", async () => {
  const visitor = await inspector({ viewport: { width: 390, height: 780 } });
  const path = join(scratchFolder(), "claude_desktop_config.json");
  const configuration = { mcpServers: { pantry: { command: "npx -y pantry", env: { API_KEY: "hunter2hunter2" } } } };
  writeFileSync(path, Buffer.from(`\ufeff${JSON.stringify(configuration, null, 2)}`, "utf16le"));
  await visitor.drop(path);
  await visitor.sees("This is a configuration for Claude Desktop");
  expect(await visitor.page.locator(".pane").innerText()).not.toContain("hunter2");
  expect(await visitor.page.evaluate(() => document.querySelector("#page").scrollWidth)).toBe(390);
});
