import fc from "fast-check";
import { expect, it } from "vitest";
import { isObject } from "../../src/core/base/json";
import { METHODS, sendersOf } from "../../src/core/protocol/methods";
import { REVISIONS } from "../../src/core/protocol/revisions";
import { validateMessage } from "../../src/core/protocol/validate";
import { isSuspicion } from "../../src/core/schema/violation";
import { describeViolation } from "../../src/core/schema/wording";
import { describeWithShared } from "../support/shared";
import { DIFFERENCES } from "./differences";
import { exampleSubjects } from "./examples";
import { oracleFor } from "./oracle";
import { trafficSubjects } from "./traffic";

const TASKS_EXTENSION = ["tasks/get", "tasks/update", "tasks/cancel", "notifications/tasks"];
const REPLACEMENTS = [undefined, null, true, -1, 1, 1.5, 101, "", "two words", "demo://a b", [], ["a"], [1], {}];

describeWithShared("spec", "against the official schemas", () => {
  const oracles = new Map(REVISIONS.map((revision) => [revision, oracleFor(revision)]));

  it.each(REVISIONS)("%s has the same methods and senders", (revision) => {
    const ours = [...METHODS.values()]
      .filter(
        ({ name, revisions }) =>
          revisions.includes(revision) && !(revision === "2026-07-28" && TASKS_EXTENSION.includes(name)),
      )
      .map((method) => [method.name, method.kind, ...sendersOf(method, revision)].join());
    const official = [...oracles.get(revision).methods].map(([name, { kind, senders }]) =>
      [name, kind, ...senders].join(),
    );
    expect(ours.sort()).toEqual(official.sort());
  });

  it("every official example passes, but for the one that lacks its cache fields", () => {
    const examples = exampleSubjects();
    expect(examples).toHaveLength(129);
    const faults = examples.flatMap((example) => validateMessage(example).map(({ key }) => `${example.file} ${key}`));
    expect(faults).toEqual([
      "read-resource-result-response.json ttlMs",
      "read-resource-result-response.json cacheScope",
    ]);
  });

  it("mutated messages get the same verdict but for the listed differences, and one mistake is one violation", () => {
    const messages = seedMessages(oracles.values());
    const surprises = new Set();
    const unused = new Set(DIFFERENCES);
    for (const [revision, oracle] of oracles) {
      const unseen = new Set(
        [...oracle.methods].flatMap(([method, { kind }]) => [
          `${method} ${kind}`,
          ...(kind === "request" ? [`${method} response`] : []),
        ]),
      );
      const tried = new Set();
      for (const message of messages.filter(({ method }) => oracle.methods.has(method))) {
        const subject = { ...message, revision };
        if (!oracle.accepts(subject)) continue;
        unseen.delete(`${subject.method} ${subject.kind}`);
        for (const { place, value, isOneMistake } of mutationsOf(subject, tried)) {
          const violations = validateMessage(subject).filter((violation) => !isSuspicion(violation));
          const weAccept = violations.length === 0;
          const note = (what) =>
            surprises.add(`${what}: ${revision} ${subject.method} ${place} = ${JSON.stringify(value)}`);
          if (isOneMistake && violations.length > 1) note("several violations");
          if (violations.some((violation) => describeViolation(violation, subject.value).en.includes("undefined")))
            note("unworded");
          if (weAccept === oracle.accepts(subject)) continue;
          const isError = "error" in subject.value;
          const difference = DIFFERENCES.find(({ covers }) => covers({ ...subject, place, value, isError, weAccept }));
          if (difference) unused.delete(difference);
          else note(weAccept ? "accepted" : "refused");
        }
      }
      expect(unseen).toEqual(new Set());
    }
    expect([...surprises].slice(0, 20)).toEqual([]);
    expect([...unused].map(({ reason }) => reason)).toEqual([]);
  });

  it("a message of one revision is refused by another exactly when the official schema refuses it", () => {
    const messages = seedMessages(oracles.values()).filter(({ file }) => !file?.startsWith("elicit-decimal"));
    for (const [revision, oracle] of oracles) {
      const subjects = messages
        .filter(({ method }) => oracle.methods.has(method))
        .map((each) => ({ ...each, revision }));
      const disputed = subjects.filter(
        (subject) => validateMessage(subject).every(isSuspicion) !== oracle.accepts(subject),
      );
      expect(disputed.slice(0, 2)).toEqual([]);
    }
  });
});

/** Real traffic, the official examples, and messages made from the official schemas so that none is left out. */
function seedMessages(oracles) {
  const randoms = fc.sample(fc.noBias(fc.nat(9999)), { seed: 1, numRuns: 10_000 });
  let drawn = 0;
  const random = () => randoms[drawn++ % randoms.length] / 10_000;
  const generated = [...oracles].flatMap(({ seeds }) => Array.from({ length: 40 }, () => seeds(random)).flat());
  // The tasks extension has no official schema.
  const all = [...trafficSubjects(), ...exampleSubjects(), ...generated].filter(
    ({ value }) => value.result?.resultType !== "task",
  );
  return [...new Map(all.map((message) => [message.method + JSON.stringify(message.value), message])).values()];
}

/** Changes the message in place, one value at a time, at each kind of place that has not been tried before. */
function* mutationsOf({ value: message, method, kind }, tried) {
  for (const { parent, path } of placesIn(message)) {
    const [key, place] = [path.at(-1), path.join(".")];
    const signature = [method, kind, place.replace(/\d+/g, ""), parent.type, parent.mode, parent.code].join();
    // The method decides which definition applies.
    if (tried.has(signature) || place === "method") continue;
    tried.add(signature);
    const original = parent[key];
    for (const value of REPLACEMENTS) {
      // A response with neither result nor error is a matter for the rules.
      if (value === undefined && (Array.isArray(parent) || /^(result|error)$/.test(place))) continue;
      if (value === undefined) Reflect.deleteProperty(parent, key);
      else parent[key] = value;
      // An emptied object lacks several fields at once.
      const emptied = [value, parent].some(
        (each) => isObject(each) && Object.keys(each).every((name) => name === "_meta"),
      );
      yield { place, value, isOneMistake: !emptied };
      parent[key] = original;
    }
  }
}

function* placesIn(parent, path = []) {
  if (typeof parent !== "object" || parent === null) return;
  for (const key of Array.isArray(parent) ? parent.keys() : Object.keys(parent)) {
    yield { parent, path: [...path, key] };
    yield* placesIn(parent[key], [...path, key]);
  }
}
