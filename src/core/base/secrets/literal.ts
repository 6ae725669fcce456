import { isSecretName } from "./names";
import { findShapes } from "./shapes";
import { isSecretValue } from "./values";

const PLACEHOLDER =
  /[<>{}$*…]|\.{3}|x{4}|0{8}|12345|(?<![a-z\d])(?:your|my|here|example|sample|placeholder|replace|change|insert|dummy|fake|test|redacted)(?![a-z\d])/i;
/** `NAME=value`, `--name=value`, a header, a parameter of an address, or a member of JSON. */
const NAMED_PART = /(?:^|[?&\s"])([\w-]{1,80})(?:=|: ?|\\*": ?\\*")([^&"\\]+)/g;

/**
 * Whether a setting seems to hold a real secret. This is stricter than masking, because it leads to a finding: the
 * value has to look generated, and not like a placeholder.
 */
export function holdsLiteralSecret(name: string, value: string): boolean {
  const withoutScheme = value.replace(/^\w+:\/\//, "");
  const isNamedSecret = (key = "", text = ""): boolean => isSecretName(key) && looksGenerated(text);
  return (
    isNamedSecret(name, value) ||
    [...withoutScheme.matchAll(NAMED_PART)].some(([, key, part]) => isNamedSecret(key, part)) ||
    findShapes(value).some(({ start, end }) => looksGenerated(value.slice(start, end)))
  );
}

function looksGenerated(value: string): boolean {
  const token = value.replace(/^(?:basic|bearer|token) +/i, "");
  return !PLACEHOLDER.test(token) && isSecretValue(token, "", "possible");
}
