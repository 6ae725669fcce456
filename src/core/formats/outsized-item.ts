import { flawInFile } from "../syntax/flaw";
import { parseOutsized, withEmptied } from "../syntax/outsized";
import type { Item } from "../syntax/parsed-file";
import { JsonSource, type MappedText } from "../syntax/source-map";

/** What can be read of a log's message, if all of the text is one value that is too deep or holds too much. */
export function outsizedItem(mapped: MappedText): Item | undefined {
  const parsed = parseOutsized(mapped.text, mapped.start);
  if (parsed?.end !== mapped.end) return undefined;
  const { value, emptied } = parsed;
  const flaws = emptied.map(({ flaw }) => flawInFile(flaw, { ...mapped, start: 0 }));
  return { value, source: new JsonSource(withEmptied(mapped, emptied)), flaws };
}
