import { json } from "../../src/cli/formats/json";
import { junit } from "../../src/cli/formats/junit";
import { sarif } from "../../src/cli/formats/sarif";
import { text } from "../../src/cli/formats/text";
import type { CheckOptions } from "../../src/core";
import { UserError } from "../../src/core/base/text";
import { CheckedFile } from "../../src/core/checked-file";
import { toMermaid } from "../../src/diagram/mermaid";
import { toSvg } from "../../src/diagram/svg";
import { Presenter } from "../../src/inspector/presenter";
import { formatted } from "../support/formatted";

type Views = Record<keyof CheckedFile, (file: CheckedFile, text: string) => unknown>;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const whole = (text: string) => ({ start: 0, end: text.length });
const eachExchange = (file: CheckedFile) => upTo(file.summary().exchangeCount);
const eachMessage = (file: CheckedFile) => upTo(file.facts().messageCount);
/** An offset inside every string and number. */
const eachToken = (text: string) => Array.from(text.matchAll(/"(?:[^"\\\n]|\\.)*"|\d+/g), ({ index }) => index + 1);
const typingAt = (text: string, offset: number) => ({
  offset,
  unchangedUpTo: text.length,
  textIn: ({ start, end }) => text.slice(start, end),
});

/** Every way to ask a checked file for something. A test fails if a method is missing here. */
export const VIEWS: Views = {
  facts: (file) => file.facts(),
  summary: (file) => file.summary(),
  coverage: (file) => file.coverage(),
  troubles: (file) => file.troubles(),
  contentOf: (file) => eachMessage(file).map((index) => file.contentOf(index)),
  report: (file) => [file.report("en"), file.report("zh")],
  reportHead: (file) => file.reportHead("en"),
  reportList: (file) =>
    (["findings", "exchanges"] as const).map((name) => file.reportList(name, "en", { start: 0, end: 2 })),
  diagram: (file) => file.diagram(),
  catalogue: (file) => file.catalogue(),
  hasCatalogue: (file) => file.hasCatalogue(),
  fixtureForTool: (file) =>
    eachMessage(file).map((message) => unlessRefused(() => file.fixtureForTool({ message, position: 0 }))),
  servers: (file) => file.servers(),
  // Its values are what has to run. The tests of src/live/configured-target.ts look at what is shown of them.
  settingsOfServer: (file) => file.servers().map(({ index }) => file.settingsOfServer(index).host),
  editsToKeepResponses: (file) => unlessRefused(() => file.editsToKeepResponses(file)),
  savedCopy: (file) => unlessRefused(() => file.savedCopy()),
  writeSavedCopy: (file) => {
    const lines: string[] = [];
    return [unlessRefused(() => file.writeSavedCopy((line) => lines.push(line))), lines];
  },
  outgoing: (file) => file.outgoing(),
  material: (file) => unlessRefused(() => file.material()),
  notes: (file) => file.notes(),
  hasSameValuesAs: (file) => file.hasSameValuesAs(file),
  findings: (file) => file.findings(),
  finding: (file) => upTo(file.summary().findingCount).map((index) => file.finding(index)),
  countFindings: (file) => file.countFindings({}),
  findingNear: (file) => file.findings().map(({ rule }) => file.findingNear(rule, 0)),
  explain: (file) => file.findings().map(({ index }) => file.explain(index)),
  quotation: (file, text) => eachToken(text).map((start) => file.quotation({ start, end: start + 3 })),
  isWithheld: (file, text) => file.isWithheld(whole(text)),
  message: (file) => eachMessage(file).map((index) => file.message(index)),
  messageAt: (file, text) => eachToken(text).map((offset) => file.messageAt(offset)),
  firstOfInterest: (file) => file.firstOfInterest(),
  exchanges: (file) => file.exchanges(),
  exchange: (file) => eachExchange(file).map((index) => file.exchange(index)),
  counterpartOf: (file) => eachExchange(file).map((index) => file.counterpartOf(file, index)),
  listRows: (file) => [file.listRows({}), file.listRows({ problemsOnly: true })],
  row: (file) => file.listRows({}).positions.map((position) => file.row(position)),
  notesOn: (file) => [undefined, ...eachMessage(file)].map((index) => file.notesOn(index)),
  hoverAt: (file, text) => eachToken(text).map((offset) => file.hoverAt(offset)),
  completionAt: (file, text) => eachToken(text).map((offset) => file.completionAt(typingAt(text, offset))),
  jumpFrom: (file, text) => eachToken(text).map((offset) => file.jumpFrom(offset)),
  statusAt: (file, text) => file.statusAt(text.length),
  outline: (file) => file.outline(),
  inlayHintsIn: (file, text) => file.inlayHintsIn(whole(text)),
  idHighlightsIn: (file, text) => file.idHighlightsIn([whole(text)]),
  formatEdits: (file) => file.formatEdits({ tabSize: 3, insertSpaces: true, eol: "\n" }),
  noteEdit: (file, text) => file.noteEdit(text.length >> 1, "A note"),
  expectation: (file) => file.expectation(),
  compareWithExpected: (file) => file.compareWithExpected(),
  compareWithReal: (file) =>
    unlessRefused(() =>
      file.compareWithReal({
        recording: file.savedCopy().text.replace(/"(?:text|message)": ?"/g, "$&changed "),
        sentAs: new Map(eachExchange(file).map((index) => [index, index])),
      }),
    ),
  fixtureFrom: (file) => eachExchange(file).map((index) => unlessRefused(() => file.fixtureFrom(index))),
  // A variant's text is the user's own fixture with one edit, which is no more a view than the file itself is.
  variantsOf: (file) =>
    eachExchange(file).map((index) =>
      unlessRefused(() => file.variantsOf(index, "en").map((variant) => ({ ...variant, text: "" }))),
    ),
};

/** What the shells make of those views. */
const EXPORTS = {
  svg: (file: CheckedFile) => toSvg(file.diagram(), "zh"),
  mermaid: (file: CheckedFile) => toMermaid(file.diagram(), "en"),
  panel: (file: CheckedFile) =>
    eachMessage(file).map((selected) => Object.assign(new Presenter(), { selected }).present(file)),
  ...Object.fromEntries(
    Object.entries({ text, json, sarif, junit }).map(([name, format]) => [
      `check --format ${name}`,
      (file: CheckedFile) => formatted(format, file),
    ]),
  ),
};

/** Each view and export of a text, by name. Each gets a file of its own, so that none rests on what another has masked. */
export function everythingShown(text: string, options?: CheckOptions): [name: string, shown: unknown][] {
  return Object.entries({ ...VIEWS, ...EXPORTS }).map(([name, show]) => [
    name,
    show(new CheckedFile(text, options), text),
  ]);
}

function unlessRefused(show: () => unknown): unknown {
  try {
    return show();
  } catch (error) {
    if (error instanceof UserError) return error.text;
    throw error;
  }
}
