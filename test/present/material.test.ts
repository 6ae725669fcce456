import { expect, it } from "vitest";
import { exampleText, lookup, lookupTool } from "../../src/core/lint/examples";
import { check } from "../support/check";

it("serves a fixture's tool without the keys that only a fixture has", () => {
  const tools = [{ ...lookupTool(), requires: ["read"], server: "rules" }];
  expect(check(exampleText({ request: lookup(1), tools })).file.material()[0].tools).toEqual([lookupTool()]);
});
