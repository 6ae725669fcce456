// No stage changes what an earlier one made. Each stage is given frozen input, so a write throws.
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { read } from "../../src/core/formats/read";
import { lint } from "../../src/core/lint/runner";
import { pair } from "../../src/core/pairing/pair";
import { analyse } from "../../src/core/present/analysis";
import { viewOfDiagram } from "../../src/core/present/diagram-view";
import { viewOfExchange } from "../../src/core/present/exchange-view";
import { explainFinding } from "../../src/core/present/explanation";
import { headOfReport, listOfReport } from "../../src/core/present/report";
import { writeSavedCopy } from "../../src/core/present/saved-copy";
import { ShownFile } from "../../src/core/present/shown/shown-file";
import { summaryOf } from "../../src/core/present/summary";
import { FAMILIES } from "../../src/core/rules";
import { LESSON, lessonWith } from "../core/support";
import { EXAMPLE_TEXTS, mixedTexts } from "./samples";
import { plainJudgement } from "./support";

function deepFreeze<Value>(value: Value, seen = new Set<unknown>()): Value {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value)) return value;
  seen.add(value);
  if (value instanceof Map || value instanceof Set) {
    // Freezing does not stop a collection's own methods.
    for (const method of Object.isFrozen(value) ? [] : ["set", "add", "delete", "clear"])
      Object.defineProperty(value, method, { value: () => expect.fail(`${method} on a frozen collection`) });
    for (const entry of value) deepFreeze(entry, seen);
  }
  for (const member of Object.values(Object.freeze(value))) deepFreeze(member, seen);
  return value;
}

function runStages(text: string, handOver: <Value>(value: Value) => Value) {
  const transcript = read(text);
  // The table of line starts is filled in as it is used, which changes no result.
  transcript.lines.lineAt(text.length);
  const conversation = pair(handOver(transcript));
  const judgement = lint(handOver(conversation), FAMILIES);
  const shown = new ShownFile(handOver(analyse(transcript)));
  return [
    plainJudgement(judgement),
    headOfReport(shown, summaryOf(shown), "en"),
    listOfReport(shown, "findings", "en"),
    listOfReport(shown, "exchanges", "en"),
    summaryOf(shown),
    viewOfDiagram(shown),
    transcript.isReadable && transcript.messages.length > 0 && savedLinesOf(shown),
    shown.exchanges.map((exchange) => viewOfExchange(exchange, shown)),
    shown.findings.map((finding) => explainFinding(finding, shown)),
  ];
}

/** The runner catches what a rule throws, so a rule's write shows only as a different result. */
function expectNoWrite(text: string): void {
  expect(runStages(text, deepFreeze), text).toEqual(runStages(text, (value) => value));
}

it("no stage writes to its input, on the rules' examples", () => EXAMPLE_TEXTS.forEach(expectNoWrite));

it("nor on combined and mutated examples", () => {
  fc.assert(fc.property(mixedTexts, expectNoWrite), { seed: 20260728, numRuns: 200 });
});

it("nor on logs", () => {
  const folder = join(import.meta.dirname, "../logs/samples");
  for (const file of readdirSync(folder, { withFileTypes: true }))
    if (file.isFile()) expectNoWrite(readFileSync(join(folder, file.name), "utf8"));
});

it("nor where a body is withheld or a secret is masked", () => {
  expectNoWrite(LESSON);
  expectNoWrite(lessonWith(['"read"', '"none"']));
  expectNoWrite(lessonWith(['"doc_id": "D2"', '"doc_id": "D2", "password": "open-sesame"']));
});

function savedLinesOf(shown) {
  const lines = [];
  writeSavedCopy(shown, (line) => lines.push(line));
  return lines;
}
