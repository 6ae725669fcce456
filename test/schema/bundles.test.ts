import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

it("no bundle holds eval or a compiler of schemas", () => {
  const bundles = readdirSync("dist").filter((file) => file.endsWith(".js"));
  expect(bundles).toContain("extension.js");
  // re2js has a method of its own that is named eval.
  const makesCode = /new Function\(|=Function[,;]|(?<![.\w}])eval\(/;
  expect(bundles.filter((file) => makesCode.test(readFileSync(`dist/${file}`, "utf8")))).toEqual([]);
});
