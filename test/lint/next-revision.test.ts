// Builds the core with one more revision, which changes nothing. Every rule must treat it as it treats the newest.
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { beforeAll, expect, it } from "vitest";
import { exampleText } from "../../src/core/lint/examples";
import { REVISIONS } from "../../src/core/protocol/revisions";
import { RULES } from "../../src/core/rules";
import { check } from "../support/check";

const NEWEST = REVISIONS.at(-1);
const NEXT = "2099-01-01";
const ROOT = join(import.meta.dirname, "../..");

/** The exports of a module, bundled with the given texts in place of the files whose paths match. */
async function loadWith(entry: string, replacements: [RegExp, string][]) {
  const setup = (bundler) => {
    for (const [filter, contents] of replacements) bundler.onLoad({ filter }, () => ({ contents, loader: "ts" }));
  };
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, entry)],
    bundle: true,
    format: "cjs",
    mainFields: ["module", "main"],
    write: false,
    plugins: [{ name: "replace", setup }],
  });
  const module = { exports: {} };
  compileFunction(outputFiles[0].text, ["module", "require"])(module, createRequire(import.meta.url));
  return module.exports;
}

let checkWithNext: typeof check;

beforeAll(async () => {
  const source = readFileSync(join(ROOT, "src/core/protocol/revisions.ts"), "utf8");
  const extended = source.replace(/(?<=const REVISIONS = \[)([^\]]*")/, `$1, "${NEXT}"`);
  expect(extended).toContain(NEXT);
  const revisions: [RegExp, string] = [/protocol[\\/]revisions\.ts$/, extended];
  const { generate } = await loadWith("src/core/protocol/generate.ts", [revisions]);
  const validators: [RegExp, string] = [/modern-validators\.generated\.js$/, generate("modern")];
  checkWithNext = (await loadWith("test/support/check.ts", [revisions, validators])).check;
}, 120_000);

const resultOf = ({ findings, checks }) => ({
  findings: findings.map(({ severity, rule, span }) => `${severity} ${rule.name} ${span.start}`),
  verdicts: checks.map((verdicts) => Object.values(verdicts).map(({ state }) => state)),
});

const MODERN_EXAMPLES = [...RULES.values()]
  .flatMap(({ name, examples }) =>
    Object.entries(examples?.() ?? {}).map(([side, file]) => [side, name, exampleText(file)]),
  )
  .filter(([, , text]) => text.includes(NEWEST));

it.each(MODERN_EXAMPLES)("the %s example of %s gets the same under a later revision", (_side, _rule, text) => {
  const expected = resultOf(check(text));
  expect(resultOf(checkWithNext(text.replaceAll(NEWEST, NEXT))), `in ${NEXT}`).toEqual(expected);
  expect(resultOf(checkWithNext(text)), `in ${NEWEST}, once it is not the newest`).toEqual(expected);
});
