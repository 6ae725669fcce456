import { expect, test } from "vitest";
import manifest from "../../package.json";
import english from "../../package.nls.json";
import chinese from "../../package.nls.zh-cn.json";

test.each([
  { language: "English", strings: english },
  { language: "Chinese", strings: chinese },
])("the $language strings are exactly those that the manifest uses", ({ strings }) => {
  const used = [...JSON.stringify(manifest).matchAll(/"%([\w.-]+)%"/g)].map((match) => match[1]);
  expect(new Set(Object.keys(strings))).toEqual(new Set(used));
});
