// One word for one thing: no sentence that a user sees may use another word for it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

const SOURCE = join(import.meta.dirname, "../../src");

/** `except` matches the files in which the word means something else, such as a student's or a user's answer. */
const WORDS = [
  { use: "response", not: /\brepl(?:y|ies|ied|ying)\b|回复|答复/i },
  {
    use: "response",
    not: /\banswer(?:s|ed|ing)?\b|回答/i,
    except: /classroom|lesson|review|elicitation|form\.ts|input|sampling|description.capabilities|framing/,
  },
  { use: "info", not: /\bhints?\b/i, except: /classroom|lesson/ },
  {
    use: "info",
    not: /\bnotes?\b(?!:\/\/| over)/i,
    except: /classroom|lesson|notes\.ts|note-dialog|caption|exchange\.tsx/,
  },
  { use: "quick fix, typo", not: /\b(?:mend(?:s|ed|ing)?|slips?)\b/i },
  { use: "request id, document id", not: /two kinds of number/i },
  { use: "工具, 资源, 提示模板", not: /^(?=.*\p{sc=Han}).*\b(?:Tool|Resource|Prompt)s?\b/u },
];

/** The strings of a source file that hold a space or Chinese, except CSS classes and the JSON of examples. */
function sentencesIn(path) {
  const found = [];
  const visit = (node) => {
    if (ts.isJsxAttribute(node) && node.name.text === "class") return;
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) found.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, readFileSync(join(SOURCE, path), "utf8"), ts.ScriptTarget.Latest));
  return found.filter((text) => /[ \p{sc=Han}]/u.test(text) && !text.includes('": '));
}

it("no sentence uses a second word for the same thing", () => {
  const sentences = readdirSync(SOURCE, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => sentencesIn(path).map((text) => ({ path, text })));
  expect(sentences.length).toBeGreaterThan(1000);

  const faults = sentences.flatMap(({ path, text }) =>
    WORDS.filter(({ not, except }) => not.test(text) && !except?.test(path)).map(
      ({ use }) => `${path}: use ${use} in "${text.slice(0, 200)}"`,
    ),
  );
  expect(faults).toEqual([]);
});
