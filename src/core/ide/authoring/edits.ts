import type { Json, Path } from "../../base/json";
import { applyEdits, insertion, type Edit, type Span } from "../../base/span";
import { read } from "../../formats/read";
import type { Transcript } from "../../model/transcript";
import { analyse, type CheckOptions } from "../../present/analysis";
import { normalize } from "../../syntax/recovery/normalize";
import { skipSpace } from "../../syntax/scan";
import type { JsonSource } from "../../syntax/source-map";
import { errorNames } from "./expectation";

// jsonc-parser's `modify` drops the comments beside a member and reformats its neighbours. These edits do neither.

export function replaceValue(source: JsonSource, path: Path, value: Json): Edit {
  return { span: source.valueSpan(path), text: JSON.stringify(value) };
}

/** Gives a fixture's own field a value. A new field goes first, where it is seen. */
export function setField({ text, fixture, comments }: Transcript, key: string, value: Json): Edit {
  const setting = fixture.settings.get(key);
  const written = JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_line, comma) => (comma ? ", " : ""));
  if (setting) return { span: setting.source.valueSpan(), text: written };

  const [first] = fixture.settings.values();
  const firstKey = first?.keySpan.start ?? 0;
  const opener = normalize(text).text.lastIndexOf("{", firstKey);
  const lineBreak = [...text.slice(opener, firstKey).matchAll(/(\r\n?|\n)(?=[ \t]*\S|[ \t]*$)[ \t]*/g)].find(
    ({ index }) => !comments.some(({ start, end }) => start < opener + index && opener + index < end),
  );
  return insertion(opener + (lineBreak?.index ?? 1), `${lineBreak?.[0] ?? ""}"${key}": ${written},`);
}

/** Removes a member of an object with its comma, and with its line if it had one to itself. */
export function removeMember({ text }: Transcript, key: Span, value: Span): Edit[] {
  const code = normalize(text).text;
  const next = skipSpace(code, value.end);
  const comma = code[next] === "," ? next : code.slice(0, key.start).trimEnd().length - 1;
  const end = comma === value.end ? comma + 1 : value.end;
  const before = text.slice(0, key.start).trimEnd().length;
  const isAloneOnLine = /[\r\n]/.test(text.slice(before, key.start)) && /^[ \t]*[\r\n]/.test(text.slice(end, end + 80));
  const spans = [{ start: isAloneOnLine ? before : key.start, end }];
  if (code[comma] === "," && comma !== value.end) spans.push({ start: comma, end: comma + 1 });
  return spans.map((span) => ({ span, text: "" }));
}

/** The fixture with `expect` set to the errors that it really shows. */
export function withExpectation(text: string, options?: CheckOptions): string {
  const analysis = analyse(read(text, options), options);
  return applyEdits(text, [setField(analysis.transcript, "expect", errorNames(analysis.findings))]);
}
