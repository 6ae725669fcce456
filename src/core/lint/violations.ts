import { asObject, asString, type Json } from "../base/json";
import { quote, say, type Text } from "../base/text";
import type { Transcript } from "../model/transcript";
import { isSuspicion, type Violation } from "../schema/violation";
import { describeViolation } from "../schema/wording";
import type { JsonSource } from "../syntax/source-map";
import type { Sighting } from "./family";
import { atKey, atToken } from "./place";
import { renameKey } from "./quick-fixes";

/** Puts a violation of `root` into words, and finds its token. `source` is where `root` stands. */
export function sightingOf(
  violation: Violation,
  root: Json,
  source: JsonSource,
  transcript: Transcript,
): Pick<Sighting, "at" | "message" | "quickFix" | "severity"> {
  const { path } = violation;
  const message = describeViolation(violation, root);
  switch (violation.kind) {
    case "missing":
      return { message, at: atKey(source, path) };
    case "unexpected":
      return { message, at: atKey(source, [...path, violation.key]) };
    case "misspelt": {
      const span = source.keySpan([...path, violation.key]);
      const quickFix = renameKey(span, violation.key, violation.meant, transcript);
      return { message, at: span, quickFix, severity: isSuspicion(violation) ? "warning" : undefined };
    }
    default:
      return { message, at: atToken(source, path) };
  }
}

/**
 * Like `sightingOf`, for a violation inside a tool's definition. The sentence names the tool, since its index would not
 * help a reader.
 */
export function sightingInTool(
  violation: Violation,
  tool: Json,
  source: JsonSource,
  transcript: Transcript,
): ReturnType<typeof sightingOf> {
  const sighting = sightingOf(violation, tool, source, transcript);
  const isNamed = typeof asObject(tool)?.name === "string";
  const message = isNamed
    ? aboutTool(tool, sighting.message)
    : describeViolation({ ...violation, path: ["tool", ...violation.path] }, { tool });
  return { ...sighting, message };
}

export function aboutTool(tool: Json | undefined, message: Text): Text {
  const name = asString(asObject(tool)?.name);
  return name === undefined ? message : say(`Tool ${quote(name)}: ${message.en}`, `工具 ${quote(name)}：${message.zh}`);
}
