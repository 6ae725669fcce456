import { asString } from "../../base/json";
import { shorten, shortenLines } from "../../base/text";

const LONGEST_LINE = 300;
const LONGEST_PROSE = 10_000;

/** A name or an address, on one line. Undefined for a value that is no text, or is empty. */
export function lineOf(value: unknown): string | undefined {
  const text = asString(value);
  return text ? shorten(text, LONGEST_LINE) : undefined;
}

/** A description, with its line breaks. Characters that would hide from a reader, but not from a model, are spelt out. */
export function proseOf(value: unknown): string | undefined {
  const text = asString(value)?.trim();
  return text ? shortenLines(text.replace(/\r\n?/g, "\n"), LONGEST_PROSE) : undefined;
}
