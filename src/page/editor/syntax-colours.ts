import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const KINDS = {
  comment: String.raw`(?<!:)//.*|/\*.*?\*/`,
  key: String.raw`${STRING}(?=\s*:)`,
  string: STRING,
  literal: String.raw`\b(?:true|false|null)\b|-?\b\d[\d.eE+-]*`,
};
const MARKS = Object.keys(KINDS).map((kind) => Decoration.mark({ class: `token-${kind}` }));

const tokens = new MatchDecorator({
  regexp: new RegExp(`(${Object.values(KINDS).join(")|(")})`, "g"),
  decoration: (match) => MARKS[match.slice(1).findIndex(Boolean)] ?? null,
});

/** Colours each line by itself, which also suits a log and JSON that is broken. */
export const syntaxColours: Extension = ViewPlugin.define(
  (view) => ({
    coloured: tokens.createDeco(view),
    update(update: ViewUpdate) {
      this.coloured = tokens.updateDeco(update, this.coloured);
    },
  }),
  { decorations: ({ coloured }) => coloured },
);
