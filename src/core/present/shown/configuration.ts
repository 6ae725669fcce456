import { visit } from "jsonc-parser";
import { isPath, type Path } from "../../base/json";
import { gapsBetween } from "../../base/span";
import { withoutRemarks } from "../../formats/configuration/remarks";
import { VARIABLE, type Configuration, type HostName } from "../../model/configuration";
import type { Transcript } from "../../model/transcript";
import { startOfValueInKey } from "./pasted-configurations";
import type { Secret } from "./secret-index";

/** What may be said of a configuration as a whole. */
export interface ConfigurationFacts {
  /** Those by whose rules it is judged. Empty where its name does not tell. */
  readonly hosts: readonly HostName[];
  readonly serverCount: number;
  readonly isDamaged: boolean;
}

export function configurationFactsOf({ configuration }: Transcript): ConfigurationFacts | undefined {
  if (!configuration) return undefined;
  const { lists, isDamaged } = configuration;
  return {
    hosts: [...new Set((lists.length > 0 ? lists : [configuration]).flatMap(({ host }) => host ?? []))],
    serverCount: lists.reduce((count, { entries }) => count + entries.length, 0),
    isDamaged,
  };
}

/** All but the punctuation, in a text where a key cannot be told from a value. */
const ANY_WORDS = /[^\s"'{}[\],:“”‘’｛｝【】，：]+/g;

/**
 * A secret may stand in any value of a configuration, under any name, or in a comment. So all of these count as
 * secrets, but for a Server's `type` and the names of variables. In the order of the text.
 */
export function valuesOfConfiguration(fileText: string, configuration: Configuration): Secret[] {
  const text = withoutRemarks(fileText, configuration.remarks);
  const secrets: Secret[] = [];
  const add = (start: number, end: number): void => {
    if (start < end) secrets.push({ span: { start, end }, value: text.slice(start, end) });
  };
  if (configuration.isDamaged) {
    for (const { 0: word, index } of text.matchAll(ANY_WORDS)) add(index, index + word.length);
    return secrets;
  }

  const onLiteralValue = (value: unknown, offset: number, length: number, pathOf: () => Path): void => {
    if (isTypeOfServer(pathOf(), configuration)) return;
    const quotes = typeof value === "string" ? 1 : 0;
    let start = offset + quotes;
    for (const { 0: variable, index } of text.slice(offset, offset + length).matchAll(VARIABLE)) {
      add(start, offset + index);
      start = offset + index + variable.length;
    }
    add(start, offset + length - quotes);
  };
  // A paste may hold several configurations, and `visit` reads only one.
  for (const { start: base, end } of gapsBetween(configuration.remarks, text.length)) {
    visit(
      text.slice(base, end),
      {
        onLiteralValue: (value, offset, length, _line, _column, pathOf) =>
          onLiteralValue(value, base + offset, length, pathOf),
        onObjectProperty: (_key, offset, length, _line, _column, pathOf) => {
          const [from, to] = [base + offset + 1, base + offset + length - 1];
          const holdsSettings = pathOf().some((key) => key === "env" || key === "headers");
          const start = holdsSettings ? startOfValueInKey(text.slice(from, to)) : undefined;
          if (start !== undefined) add(from + start, to);
        },
        onComment: (offset, length) => add(base + offset + 2, base + offset + length),
      },
      { allowTrailingComma: true },
    );
  }
  return secrets;
}

function isTypeOfServer(path: Path, { lists }: Configuration): boolean {
  const [name = "", key] = path.slice(-2);
  // A lone entry has no name, so its `env` would pass for a Server.
  return (
    key === "type" && lists.some((list) => list.entries[0]?.name !== undefined && isPath(path, ...list.path, name, key))
  );
}
