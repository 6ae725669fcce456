import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { call } from "../../support/traffic";
import { startEditor, type Editor } from "./support";

const SECRET = "hunter2-hunter2";
const shop = {
  command: process.execPath,
  args: [path.resolve("test/editor/ui/shop-server.mjs")],
  cwd: "${workspaceFolder}",
  env: { SHOP_TOKEN: "${input:token}" },
};
const configuration = {
  servers: { shop, missing: { command: "no-such-program" } },
  inputs: [{ id: "token", type: "promptString", description: "The shop's token", password: true }],
};

let editor: Editor;
beforeAll(async () => {
  const files = { ".vscode/mcp.json": JSON.stringify(configuration, null, 2), "price.txt": "3" };
  const settings = {
    "testing.automaticallyOpenTestResults": "neverOpen",
    "testing.automaticallyOpenPeekView": "failureAnywhere",
  };
  editor = await startEditor({ files, settings });
});
afterAll(() => editor?.close());

const saved = (name: string) => readFile(path.join(editor.workspace, name), "utf8").catch(() => "");
const dialog = () => editor.page.locator(".monaco-dialog-box");
const quickInput = () => editor.page.locator(".quick-input-widget");
const choose = (label: string) => quickInput().locator(".monaco-list-row", { hasText: label }).first().click();
const press = (name: string) => dialog().getByRole("button", { name }).click();

async function tryServer(place: number) {
  await editor.openFile(".vscode/mcp.json");
  await editor.page.locator(".codelens-decoration a", { hasText: "Try this Server" }).nth(place).click();
}

/** The box offers the last value again. */
async function giveToken(token?: string) {
  const box = quickInput().getByPlaceholder("The shop's token");
  if (token) await box.fill(token);
  await box.press("Enter");
  await dialog().waitFor();
}

test("a configured Server is tried, gives a fixture, passes its test, and fails it once it changes", async () => {
  await tryServer(0);
  await giveToken(SECRET);
  const asked = await dialog().innerText();
  expect(asked).toContain("SHOP_TOKEN=${input:token}");
  expect(asked).toContain(`\${workspaceFolder} = ${editor.workspace}`);
  expect(asked).not.toContain(SECRET);
  await editor.screenshot("live-confirmation");
  await press("Cancel");
  await tryServer(0);
  await giveToken();
  expect(await saved("starts.txt")).toBe("");
  await press("Run and Send");

  await editor.panel().getByText("quote_price").click();
  await editor.panel().getByText('one of "tent", "stove"').waitFor();
  expect(await saved("starts.txt")).toContain(SECRET);
  await editor.screenshot("live-catalogue");
  await editor.panel().getByRole("button", { name: "New fixture for quote_price" }).click();
  await editor.panel().getByRole("button", { name: "Send to another Server…" }).click();
  await choose("shop");
  await giveToken();
  expect(await dialog().innerText()).toContain('tools/call {"name":"quote_price","arguments":{"item":"tent"}}');
  await press("Run and Send");
  await editor.panel().locator(".comparison").getByText("A tent costs 3.").waitFor();
  await editor.screenshot("live-sent");
  await editor.panel().getByRole("button", { name: "Keep in the fixture" }).click();
  await editor.page.locator(".tab.active.dirty", { hasText: "quote_price.mcp.json" }).waitFor();
  await editor.runCommand("File: Save");
  await expect.poll(() => saved("quote_price.mcp.json")).toContain("A tent costs 3.");

  await editor.showTests();
  const row = editor.page.locator(".test-explorer .monaco-list-row", { hasText: "quote_price.mcp.json" });
  const askToRun = async () => {
    await row.hover();
    await row.getByLabel("Run Test").click();
    await choose("shop");
    await giveToken();
  };
  const starts = await saved("starts.txt");
  await askToRun();
  await press("Cancel");
  await askToRun();
  expect(await saved("starts.txt")).toBe(starts);
  await press("Run and Send");
  await row.locator(".codicon-testing-passed-icon").waitFor();

  await editor.writeFile("price.txt", "4");
  await askToRun();
  await press("Run and Send");
  await row.locator(".codicon-testing-failed-icon").waitFor();
  await expect
    .poll(() => editor.page.locator(".monaco-diff-editor:visible").innerText())
    .toMatch(/costs\s3.*costs\s4/s);
  await editor.screenshot("live-test-failed");
  await editor.runCommand("View: Close All Editors");
});

test("a Server that cannot start is shown with the cause", async () => {
  await tryServer(1);
  await press("Run and Send");
  await editor.panel().locator(".findings").getByText("no-such-program").first().waitFor();
  await editor.screenshot("live-failure");
  await editor.runCommand("View: Close All Editors");
});

test("an address is contacted only once a long call has been shown whole and confirmed", async () => {
  let contacts = 0;
  const server = createServer((_, response) => response.writeHead(503).end()).on("connection", () => contacts++);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  await editor.writeFile("long.mcp.json", JSON.stringify(call(1, "note", { text: `${"word ".repeat(320)}END` })));
  await editor.openFile("long.mcp.json");
  const ask = async () => {
    await editor.runCommand("MCP Roundtrip: Send to Another Server…");
    await choose("Type a command or a URL…");
    await quickInput().getByPlaceholder("node server.js").fill(`http://127.0.0.1:${server.address().port}/mcp`);
    await editor.page.keyboard.press("Enter");
    await quickInput().getByPlaceholder("Contact this Server?").waitFor();
  };

  await ask();
  await editor.page.locator('[data-uri^="mcp-roundtrip-confirm"] .view-line', { hasText: "END" }).waitFor();
  await editor.screenshot("live-long-confirmation");
  await editor.page.keyboard.press("Enter");
  await editor.page.locator(".tab", { hasText: "What will be sent" }).waitFor({ state: "detached" });
  await ask();
  expect(contacts).toBe(0);
  await choose("Connect and Send");
  await expect.poll(() => saved("long.real.mcp.jsonl")).toContain('"status":503');
});
