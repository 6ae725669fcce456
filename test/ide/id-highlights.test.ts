import { expect, test } from "vitest";
import { TranscriptBuilder } from "../../src/core/formats/transcript-builder";
import { idsIn } from "../../src/core/ide/id-highlights";
import { messagesIn } from "../../src/core/ide/messages-in-view";
import { lookup, notification, response, textResponse } from "../../src/core/lint/examples";
import { analyse } from "../../src/core/present/analysis";
import { ShownFile } from "../../src/core/present/shown/shown-file";
import { JsonSource } from "../../src/core/syntax/source-map";
import { inside, lines, reportOn, round, roundOf, textOf } from "./support";

function marked(text: string): string[] {
  const marks = reportOn(text).file.idHighlightsIn([{ start: 0, end: text.length }]);
  return marks.map(({ kind, span }) => `${kind} ${textOf(text, span)}`);
}

test("both ids, the argument and the body's label are marked", () => {
  expect(marked(round())).toEqual(["requestId 3", 'documentId "D2"', "requestId 3", "documentId D2"]);
});

test("a mismatch is marked as a match is", () => {
  expect(marked(round({ requestId: "8", document: "D3" }))).toEqual([
    'requestId "8"',
    'documentId "D3"',
    "requestId 3",
    "documentId D2",
  ]);
});

test("the first word of prose is no label", () => {
  expect(marked(lines(lookup(1), textResponse(1, "Q4 revenue rose.")))).not.toContain("documentId Q4");
});

test("a body and its structured content are both marked", () => {
  const result = { content: [{ type: "text", text: "D2: Two." }], structuredContent: { doc_id: "D2" } };
  expect(marked(lines(lookup(1), response(1, result))).slice(3)).toEqual(["documentId D2", 'documentId "D2"']);
});

test("the fixture says which argument names the document", () => {
  expect(marked(JSON.stringify({ ...roundOf(), labelArgument: "page" }))).toEqual(["requestId 3", "requestId 3"]);
});

test("a cancellation names a request id, and null is none", () => {
  const text = lines(notification("notifications/cancelled", { requestId: 7 }), response(null, {}));
  expect(marked(text)).toEqual(["requestId 7"]);
});

test("only the messages in view are taken", () => {
  const text = lines(lookup(1), lookup(2), lookup(3));
  const start = inside(text, '"id":2');
  expect(messagesIn(reportOn(text).shown, [{ start, end: start + 1 }]).map(({ id }) => id)).toEqual([2]);
});

test("nothing is marked in a message that a log holds in base64", () => {
  const text = JSON.stringify(lookup(1));
  const transcript = new TranscriptBuilder(btoa(text), { name: { en: "Archive", zh: "存档" } });
  const source = new JsonSource({ text, start: 0, end: text.length, toFile: (offset) => Math.floor((offset * 4) / 3) });
  transcript.addMessage(lookup(1), source, {});
  const file = new ShownFile(analyse(transcript.finish()));
  expect(idsIn(file.messages[0], file)).toEqual([]);
});

test("an exercise in which no request names a document has no label", () => {
  const messages = [{ ...lookup(1), params: { name: "count_orders" } }, textResponse(1, "A17, A18")];
  const { file } = reportOn(JSON.stringify({ exercise: "orders", messages }), { holdBack: "always" });
  expect(file.idHighlightsIn([{ start: 0, end: Infinity }]).map(({ kind }) => kind)).toEqual([
    "requestId",
    "requestId",
  ]);
});
