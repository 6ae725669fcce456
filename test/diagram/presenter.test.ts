import { expect, test } from "vitest";
import { CheckedFile } from "../../src/core/checked-file";
import { exampleText, lookup, response, textResponse } from "../../src/core/lint/examples";
import { Presenter } from "../../src/inspector/presenter";
import { lessonFixture } from "../support/lesson";
import { call, calls, recording, result } from "../support/traffic";

test("an error is listed however many warnings come before it, and the rest are counted", () => {
  const request = { ...lookup(8), params: { name: "a", arguments: { lists: Array.from({ length: 13 }, () => [0]) } } };
  const view = new Presenter().present(
    new CheckedFile(exampleText([request, textResponse(3)]).replaceAll("[0]", "[0,]")),
  );
  expect([view.findings.items[0].rule, view.findings.items.length, view.findings.total]).toEqual([
    "id-mismatch",
    12,
    14,
  ]);
});

test.each([
  ["D2", "D2: fixed"],
  ["D3", undefined],
])("a fixture that asks for %s stands beside a recording of D2 with %s", (document, body) => {
  const recording = new CheckedFile(
    exampleText({ evidence: "recorded", messages: [lookup(3), textResponse(3, "D2: real")] }),
  );
  const presenter = new Presenter();
  presenter.compareWith(
    new CheckedFile(exampleText([lookup(3, document), textResponse(3, `${document}: fixed`)])),
    recording,
  );
  expect(presenter.present(recording).fixedResponse?.body).toBe(body);
});

test.each([
  ["a fixture with a permission", lessonFixture(), true],
  ["bare messages that name a document", exampleText([lookup(1), textResponse(1)]), true],
  ["a recording that names a document", recording([lookup(1), textResponse(1)]), false],
  ["any other call", exampleText([call(1), result(1)]), false],
])("the lesson's view for %s", (_, text, isForClass) => {
  const { exchange, contents } = new Presenter().present(new CheckedFile(text));
  expect([exchange.isForClass, contents.length]).toEqual([isForClass, isForClass ? 0 : 2]);
});

test("an exercise never tells that a response has no request", () => {
  const text = exampleText({ exercise: "a", messages: [result(9), call(1), call(2)] });
  const [presenter, file] = [new Presenter(), new CheckedFile(text, { holdBack: "exercise" })];
  presenter.select(file, file.message(0));
  expect([file.message(0).exchange, presenter.present(file).contents]).toEqual([undefined, []]);
});

test("a file opens at its failed call, and the keys move on from there", () => {
  const [presenter, file] = [new Presenter(), new CheckedFile(recording(calls(9, 5)))];
  expect([presenter.present(file).selected, presenter.neighbour(file, 1).index]).toEqual([11, 12]);
});

test("the details and the explanation always belong to a row in the list", () => {
  const file = new CheckedFile(recording([...calls(3), call(3), response(3, { content: 5 })]));
  const presenter = new Presenter();
  const shown = () => {
    const { exchange, explanation, sequence } = presenter.present(file);
    return [exchange?.request.id, explanation !== undefined, sequence.total];
  };
  const [{ rule, span }] = file.findings();
  presenter.explain(file, rule, span.start);
  presenter.setFilter(file, { problemsOnly: true });
  expect(shown()).toEqual(["3", true, 2]);
  presenter.setFilter(file, { search: "row 1." });
  expect(shown()).toEqual(["1", false, 2]);
  expect(presenter.followCursor(file, file.message(0).offset)).toBe(false);
  presenter.setFilter(file, { search: "nowhere" });
  expect(shown()).toEqual([undefined, false, 0]);
  presenter.explain(file, rule, span.start);
  expect(shown()).toEqual(["3", true, 8]);
  presenter.select(file, file.message(0));
  expect(shown()).toEqual(["0", false, 8]);
});

test.each([
  ["a large image", { content: [{ type: "image", mimeType: "image/png", data: "A".repeat(4_000_000) }] }],
  ["many rows", { content: [], structuredContent: { rows: Array.from({ length: 50_000 }, (_, id) => ({ id })) } }],
  ["many long texts", { content: Array(300).fill({ type: "text", text: "word ".repeat(3000) }) }],
])("the view stays small with %s, however much is unfolded", (_, large) => {
  const [presenter, file] = [new Presenter(), new CheckedFile(recording([call(1), response(1, large)]))];
  for (let round = 0; round < 3; round++)
    for (const { fold } of presenter.present(file).contents[1].json) if (fold) presenter.fold(1, fold.id, true);
  const view = presenter.present(file);
  expect(view.contents[1].json.some(({ hidden }) => hidden?.count > 250)).toBe(true);
  expect(JSON.stringify(view).length).toBeLessThan(150_000);
});
