import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Editor, startEditor } from "./support";

// The editor offers its "many ambiguous characters" banner from a thousand of them.
const CHINESE = `// 学生的批注：编号一致，然后呢？\n${'{ "text": "D2：最多两件，　对吗？（是）" }\n'.repeat(400)}`;

describe.each([
  { mode: "a trusted folder", trusted: true },
  { mode: "Restricted Mode", trusted: false },
])("in $mode", ({ trusted }) => {
  let editor: Editor;
  beforeAll(async () => {
    const files = { "chinese.mcp.json": `"zero\u200bwidth"\n${CHINESE}`, "chinese.json": CHINESE };
    editor = await startEditor({ trusted, files });
  });
  afterAll(() => editor?.close());

  test("Chinese punctuation, which raises a banner in plain JSON, is left alone", async () => {
    const boxes = editor.page.locator(".unicode-highlight");
    const banner = editor.page.getByText(/This document contains many/);
    await editor.openFile("chinese.json");
    await banner.waitFor();

    // The one box left is on the zero-width space, which shows that the highlighter has run.
    await editor.openFile("chinese.mcp.json");
    await editor.page.locator(".statusbar").getByText("MCP Messages").waitFor();
    await expect.poll(() => boxes.count()).toBe(1);
    expect(await banner.count()).toBe(0);
  });
});
