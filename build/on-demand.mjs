// The core is synchronous, so it cannot wait for `import()`. The build has these files loaded at their first call instead.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/** The files of each part, under `src`. What only they import goes with them. They should export only functions. */
const PARTS = {
  editor: ["extension/checking.ts", "extension/check-text.ts", "extension/file-options.ts"],
  "legacy-validators": ["core/protocol/legacy-validators.generated.js"],
  "modern-validators": ["core/protocol/modern-validators.generated.js"],
  patterns: ["core/schema/pattern-engine.ts"],
  causes: ["core/pairing/causes/diagnose.ts"],
  readers: [
    "core/formats/configuration/entries.ts",
    "core/formats/configuration/remarks.ts",
    "core/formats/logs/curl-command.ts",
    "core/formats/logs/filtered-list.ts",
    "core/formats/logs/http/wire-order.ts",
    "core/formats/logs/other-lines.ts",
    "core/formats/logs/payload.ts",
    "core/formats/markdown/read-markdown.ts",
    "core/formats/text/find-messages.ts",
    "core/formats/text/read-text.ts",
  ],
  typing: ["core/ide/completion.ts", "core/ide/formatting.ts", "core/ide/hover.ts", "core/ide/jump.ts"],
  authoring: [
    "core/ide/authoring/extract.ts",
    "core/ide/authoring/keep-responses.ts",
    "core/ide/authoring/tool-fixture.ts",
    "core/ide/authoring/variants.ts",
    "core/ide/notes.ts",
  ],
  views: [
    "core/present/catalogue/catalogue.ts",
    "core/present/diagram-view.ts",
    "core/present/filter.ts",
    "core/present/message-content.ts",
    "core/present/saved-copy.ts",
  ],
  sending: ["core/present/material.ts", "core/present/outgoing.ts", "core/present/regression/compare.ts"],
  "lesson-check": ["classroom/lesson-check/inspect-lesson.ts"],
  junit: ["cli/formats/junit-xml.ts"],
};

const filesOf = (part) => PARTS[part].map((file) => resolve("src", file));
const PART_OF_FILE = new Map(Object.keys(PARTS).flatMap((part) => filesOf(part).map((file) => [file, part])));

/** These mark the name of a part's entry, and of a listed file as it is written. */
const ENTRY = "\0part:";
const ORIGINAL = "?original";

/** Puts a stand-in in each listed file's place, whose functions load the part and call the real ones. */
export function onDemand(fileNameOf) {
  const emitted = new Set();
  return {
    name: "on-demand",
    resolveId: {
      filter: { id: [/^\0part:/, /^\.\/[\w-]+\.js$/] },
      handler(id, importer) {
        if (id.startsWith(ENTRY)) return id;
        return PART_OF_FILE.has(importer) ? { id, external: true } : null;
      },
    },
    load(id) {
      if (id.startsWith(ENTRY)) return entryOf(id.slice(ENTRY.length));
      if (id.endsWith(ORIGINAL)) return { code: sourceOf(id.slice(0, -ORIGINAL.length)), moduleType: "ts" };
      const part = PART_OF_FILE.get(id);
      if (!part) return null;
      if (!emitted.has(part)) this.emitFile({ type: "chunk", id: ENTRY + part, fileName: fileNameOf(part) });
      emitted.add(part);
      return standInFor(id, `./${fileNameOf(part)}`);
    },
  };
}

function entryOf(part) {
  return filesOf(part)
    .map((file) => `export { ${functionsIn(file)} } from ${JSON.stringify(file + ORIGINAL)};`)
    .join("\n");
}

/** A constant or a class cannot wait, so a file that exports one is still right, but is loaded at once. */
function standInFor(file, part) {
  const hasOtherValues = /^export (?!function |type |interface |async function )/m.test(sourceOf(file));
  return [
    hasOtherValues ? `export * from ${JSON.stringify(file + ORIGINAL)};` : "",
    `let part; function load() { return (part ??= require(${JSON.stringify(part)})); }`,
    ...functionsIn(file).map((name) => `export function ${name}(...args) { return load().${name}(...args); }`),
  ].join("\n");
}

function functionsIn(file) {
  return sourceOf(file).match(/(?<=^export (?:async )?function )\w+/gm) ?? [];
}

function sourceOf(file) {
  return readFileSync(file, "utf8");
}
