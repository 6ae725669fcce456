import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reviewCsv } from "../../src/classroom/review/csv";
import { gather } from "../../src/classroom/review/gather";
import { reviewOf } from "../../src/classroom/review/review";
import { shippedLesson } from "../bench/hand-ins";

const SAMPLES = "test/classroom/lesson-samples";

async function reviewOfSamples(...names) {
  const read = (name) => readFileSync(`${SAMPLES}/${name}`);
  const list = () => names.map((name) => ({ name, isFolder: false }));
  return reviewOf(await gather({ list, read, sizeOf: (name) => read(name).length }), [shippedLesson()]);
}

// The rows are read from a file, and are no snapshot, so that updating snapshots cannot change them.
test.each(["en", "zh"])("the frozen format-1 samples give the rows that they always gave, in %s", async (language) => {
  const review = await reviewOfSamples("format-1.hand-in.json", "format-1.lesson.json");
  const rows = JSON.parse(readFileSync(`${SAMPLES}/format-1.rows.json`, "utf8"));
  expect(reviewCsv(review, language).slice(1).split("\r\n")).toEqual(rows[language]);
});

test("a format-1 hand-in of the first lesson is compared with today's key", async () => {
  const [{ hasKeys, confusions }] = (await reviewOfSamples("format-1.borrowing-rules.hand-in.json")).lessons;
  expect(hasKeys).toBe(true);
  expect(confusions.map(({ text }) => text.en)).toEqual([
    "Mixing up “Host” and “Client”",
    "Mixing up “Tool” and “Resource”",
    "Taking a valid message for a permitted one",
    "Taking returned text for permission",
    "Taking fixed material for a real call",
  ]);
});
