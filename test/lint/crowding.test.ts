import { expect, it } from "vitest";
import { read } from "../../src/core/formats/read";
import { lookup, response, textResponse } from "../../src/core/lint/examples";
import { lint } from "../../src/core/lint/runner";
import { pair } from "../../src/core/pairing/pair";
import { FAMILIES } from "../../src/core/rules";
import { lines } from "../core/support";

const IDS = [1, 2, 3, 4, 5, 6];
const listingThree = (messages) => lint(pair(read(lines(...messages))), FAMILIES, 3);

it("counts a rule's findings past the limit in one, and still fails each exchange", () => {
  const { findings, checks } = listingThree(IDS.flatMap((id) => [lookup(id), textResponse(id, `D1${id}: A rule.`)]));
  expect(findings.map(({ about, message }) => [about.id, message.en])).toEqual([
    ...[1, 2, 3].map((id) => [id, expect.stringContaining(`"D1${id}"`)]),
    [4, expect.stringContaining("too many such findings to list each. The same happens 2 more times.")],
  ]);
  expect(checks.map(({ label }) => label.state)).toEqual(IDS.map(() => "fail"));
});

it("keeps repeats with one cause in their one finding", () => {
  const { findings } = listingThree(IDS.map((id) => response(id, {})));
  expect(findings.map(({ message }) => message.en)).toEqual([expect.stringContaining("5 more times")]);
});
