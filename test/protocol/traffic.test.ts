import { expect, it } from "vitest";
import { methodsAnsweredBy } from "../../src/core/protocol/methods";
import { validateMessage } from "../../src/core/protocol/validate";
import { describeWithShared } from "../support/shared";
import { trafficSubjects } from "./traffic";

describeWithShared("cases/traffic", "traffic between the official SDKs", () => {
  const subjects = trafficSubjects();

  it("has no violation, but for the resource links sent under 2024-11-05", () => {
    const faulty = subjects.filter((subject) => validateMessage(subject).length > 0);
    expect(faulty.map(({ file, line }) => `${file}:${line}`)).toEqual([
      "resource-link-too-early-2024-11-05.mcp.jsonl:8",
    ]);
    for (const violation of validateMessage(faulty[0])) {
      expect(violation).toMatchObject({ kind: "too-early", since: "2025-06-18" });
    }
  });

  it("has no violation when the revision is unknown", () => {
    expect(subjects.flatMap((subject) => validateMessage({ ...subject, revision: undefined }))).toEqual([]);
  });

  it("has no result that is taken for the answer to another method", () => {
    // The result of tasks/result is that of the request which began the task.
    const results = subjects.filter(({ value, method }) => value.result && method !== "tasks/result");
    const misread = results.filter(({ value, method }) => {
      const methods = methodsAnsweredBy(value.result);
      return methods.length > 0 && !methods.some(({ name }) => name === method);
    });
    expect(misread).toEqual([]);
  });
});
