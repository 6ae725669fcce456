import { afterAll, beforeAll, expect, test } from "vitest";
import { lookup, request } from "../../../src/core/lint/examples";
import { lines, LOOKUP_RULE, round, roundOf } from "../../ide/support";
import { type Editor, startEditor } from "./support";

const MARKUP = "``` [run](command:workbench.action.quit) <b>bold</b> https://example.com www.example.com a@example.com";

const wideLines = (count: number) =>
  lines(...Array.from({ length: count }, (_, id) => request(id, "ping", { _meta: { note: "word ".repeat(60) } })));

let editor: Editor;
beforeAll(async () => {
  const files = {
    "round.mcp.json": round({ requestId: 8 }),
    "markup.mcp.json": round({ requestId: "www.example.com *a*", tools: [{ ...LOOKUP_RULE, description: MARKUP }] }),
    "long.mcp.jsonl": lines(...Array.from({ length: 500 }, (_, id) => lookup(id))),
    "few-wide.mcp.jsonl": wideLines(10),
    "many-wide.mcp.jsonl": wideLines(5001),
    "typed.mcp.jsonl": lines({ tools: roundOf().tools }, ""),
  };
  editor = await startEditor({ files, trusted: false });
});
afterAll(() => editor?.close());

/** Each word that is drawn after a number, with its colour. */
function words(): Promise<string[]> {
  return editor.page.locator(".view-line span").evaluateAll((spans) =>
    spans
      .map((span) => getComputedStyle(span, "::after"))
      .filter(({ content }) => content.startsWith('"'))
      .map(({ content, color }) => `${content} ${color}`)
      .sort(),
  );
}

async function hoverOver(text: string) {
  const { page } = editor;
  await page.keyboard.press("Escape");
  await page.locator(".view-line").getByText(text).first().click();
  await editor.runCommand("Show or Focus Hover");
  return page.locator(".monaco-editor .monaco-hover:visible");
}

test("each kind of id has its colour and its word, and a mismatch is outlined at its other end", async () => {
  await editor.openFile("round.mcp.json");
  const [documentId, requestId] = ['"document id" rgb(0, 112, 122)', '"request id" rgb(122, 43, 196)'];
  await expect.poll(words).toEqual([documentId, documentId, requestId, requestId]);
  const outlines = () =>
    editor.page
      .locator(".view-overlays .cdr")
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).outlineStyle));
  await expect.poll(outlines).toContain("dotted");
  await editor.page.locator(".view-line").getByText("Does not belong to request 8").waitFor();
});

test("the colours follow the view down a long file", async () => {
  await editor.openFile("long.mcp.jsonl");
  await editor.page.keyboard.press("Control+End");
  // The hints make the lines wrap, which may push the very last one out of view again.
  const nearEnd = editor.page
    .locator(".view-line")
    .getByText(/^4[5-9]\d$/)
    .first();
  await expect.poll(() => nearEnd.evaluate((span) => getComputedStyle(span).color)).toBe("rgb(122, 43, 196)");
});

test("wide lines wrap, except in a file of very many, where the user can still ask for it", async () => {
  const isWrapped = async () => {
    const rows = await editor.page.locator(".editor-instance .view-line").allInnerTexts();
    return rows.length > 0 ? rows.some((row) => row.trim().startsWith("word")) : undefined;
  };
  for (let visit = 0; visit < 2; visit++) {
    await editor.openFile("few-wide.mcp.jsonl");
    await expect.poll(isWrapped).toBe(true);
    await editor.openFile("many-wide.mcp.jsonl");
    await expect.poll(isWrapped).toBe(false);
  }
  await editor.runCommand("View: Toggle Word Wrap");
  await expect.poll(isWrapped).toBe(true);
});

test("words from the file stay text in a hover", async () => {
  await editor.openFile("markup.mcp.json");
  const description = await hoverOver('"lookup_rule"');
  await description.getByText("command:workbench.action.quit").waitFor();
  expect(await description.locator(".markdown-hover :is(a, b)").count()).toBe(0);

  const finding = await hoverOver("www.example.com");
  await finding.getByText('"www.example.com *a*"').waitFor();
  expect(await finding.locator(".markdown-hover :is(a, em)").count()).toBe(0);
});

test("a call is typed with suggestions alone, but for its id", async () => {
  const { page } = editor;
  const pick = async (typed: string, label: string) => {
    await page.keyboard.type(typed);
    await page.locator(".suggest-widget.visible .focused .label-name").getByText(label, { exact: true }).waitFor();
    await page.keyboard.press("Enter");
  };
  await editor.openFile("typed.mcp.jsonl");
  await page.keyboard.press("Control+End");
  await pick('{"id": 1, "met', "method");
  await pick("tools/c", "tools/call");
  await pick(', "par', "params");
  await pick('"na', "name");
  const line = page.locator(".view-line", { hasText: "params" });
  await expect
    .poll(async () => (await line.innerText()).replace(/\s/g, " "))
    .toContain('{"id": 1, "method": "tools/call", "params": {"name": "lookup_rule"}}');
});

test("the status bar and the words follow the language, and a click shows the diagram", async () => {
  const status = editor.page.locator(".statusbar");
  await editor.openFile("round.mcp.json");
  await status.getByText("MCP 2026-07-28 · Fixed material").waitFor();
  await editor.setSettings({ "mcpRoundtrip.language": "zh-cn" });
  await expect.poll(async () => (await words()).join()).toMatch(/文档编号.*请求编号/);
  await editor.page.locator(".view-line").getByText("请求执行").waitFor();
  await status.getByText("MCP 2026-07-28 · 固定材料").click();
  await editor.panel().locator("svg").first().waitFor();
});
