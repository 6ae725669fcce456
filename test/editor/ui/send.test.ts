import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROUND } from "../../live/fixtures";
import { startEditor, type EditorOptions } from "./support";

async function editorWithRound(options: EditorOptions) {
  const editor = await startEditor({ files: { "round.mcp.json": JSON.stringify(ROUND, null, 2) }, ...options });
  onTestFinished(() => editor.close());
  await editor.openFile("round.mcp.json");
  return { editor, recording: path.join(editor.workspace, "round.real.mcp.jsonl") };
}

test("one command gets a real response, in Restricted Mode and with no folder, where any other Server is refused", async () => {
  const { editor, recording } = await editorWithRound({ trusted: false, folder: false });
  await editor.runCommand("MCP Roundtrip: Send for Real");
  await editor.panel().locator(".comparison").getByText("申请续借需要管理员批准").waitFor();
  await editor.panel().locator(".comparison").getByText("最多同时借两件器材").waitFor();
  expect(readFileSync(recording, "utf8")).toContain("mcp-roundtrip-practice");
  await editor.screenshot("send-for-real");

  await editor.runCommand("MCP Roundtrip: Send to Another Server…");
  await editor.page.locator(".notifications-toasts").getByText("needs a trusted workspace").waitFor();
});
