// The extension leaves Markdown alone, and the checker unloaded, unless `mayHoldMcp` says otherwise.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CheckedFile } from "../../src/core";
import { decode } from "../../src/core/base/decode";
import { hostOfFile } from "../../src/core/formats/configuration/names";
import { isConfigurationName, mayHoldMcp } from "../../src/core/base/file-kinds";
import { describeWithShared, sharedPath } from "../support/shared";

describeWithShared("cases", "the first look at a file", () => {
  const paths = readdirSync(sharedPath("cases"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

  it("passes over no page in which the checker would find anything", () => {
    const texts = paths.map((path) => decode(readFileSync(path)).text.replaceAll("\0", ""));
    // Most whole files pass the test, so their lines are tried too.
    const pieces = new Set(texts.flatMap((text) => [text, ...text.split("\n")]));
    const pages = [...texts, ...[...pieces].map((piece) => `# MCP\n\n\`\`\`json\n${piece}\n\`\`\`\n`)];
    const passedOver = pages.filter((page) => !mayHoldMcp(page));
    const holdsAnything = (page) => {
      const file = new CheckedFile(page, { name: "a.md" });
      return file.facts().messageCount > 0 || file.findings().some(({ rule }) => rule !== "no-messages");
    };
    expect(passedOver.length).toBeGreaterThan(100);
    expect(passedOver.filter(holdsAnything)).toEqual([]);
  });

  it("passes over no file that is named as a Host's configuration", () => {
    const named = paths.filter((path) => hostOfFile(path) !== undefined);
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter((path) => !isConfigurationName(path))).toEqual([]);
  });
});
