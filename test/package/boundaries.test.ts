import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";

const linter = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

test.each([
  ["core", 'import "vscode";', true],
  ["core", 'import "node:fs";', true],
  ["core", 'import "../live";', true],
  ["core", 'void import("node:fs");', true],
  ["core", 'void fetch("a");', true],
  ["core/pairing", 'import type { Sighting } from "../lint/family"; export type Seen = Sighting;', true],
  ["core/rules", 'import "../present/secrets";', true],
  ["core/present", 'import "../checked-file";', true],
  ["core/present", 'import "..";', true],
  ["core/present", 'import "../rules";', false],
  ["core/schema", 'import "../protocol/revisions";', false],
  ["cli", 'import "../core/present/analysis";', true],
  ["cli", 'import "../core/checked-file";', true],
  ["cli", 'import "../core";', false],
  ["cli", 'import "../core/base/text";', false],
  ["library", 'import "../core";', false],
  ["library", 'import "../core/present/report";', true],
  ["library", 'import "node:fs";', true],
  ["library", 'import "../cli/files";', true],
  ["extension", 'import "../library";', true],
  ["extension", 'import "node:path";', true],
  ["extension", "void process.env;", true],
  ["extension", "void uri.fsPath;", true],
  ["extension", 'void import("../live/index");', true],
  ["extension", 'void import("./panel");', false],
  ["diagram", 'import "../classroom/page";', true],
  ["live", 'import "vscode";', true],
  ["cli", 'import "node:child_process";', true],
  ["cli", 'import "../live/send";', true],
  ["cli", 'void import("../live/index");', false],
  ["extension", 'import "../webview/panel/page";', true],
  ["extension", 'import "../inspector/messages";', false],
  ["webview", 'import "../extension/services";', true],
])("in src/%s, the linter's answer to %s is to refuse: %s", async (folder, code, isRefused) => {
  const [{ messages }] = await linter.lintText(code, { filePath: `src/${folder}/example.ts` });
  expect(messages.map(({ ruleId }) => ruleId?.includes("no-restricted"))).toEqual(isRefused ? [true] : []);
});
