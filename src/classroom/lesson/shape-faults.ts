import type * as z from "zod/mini";
import { pathName, valueAt, type Json, type Path } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { listOf, quote, say, sentences, type Text } from "../../core/base/text";

/** A problem that has no line and column yet. */
export interface Fault {
  readonly path: Path;
  readonly message: Text;
  readonly isKey?: boolean;
}

/** Gives the value, or the schema's complaints in plain words. */
export function checkShape<Value>(
  json: Json | undefined,
  shape: z.ZodMiniType<Value>,
): { value?: Value; faults: Fault[] } {
  const { success, data, error } = shape.safeParse(json, { error: nameKnownKeys });
  if (success) return { value: data, faults: [] };
  return { faults: withoutEchoes(error.issues.flatMap((issue) => faultsOf(issue, [], json))) };
}

/** An issue's schema is available only while the issue is created, so its known keys are passed on in the message. */
function nameKnownKeys(issue: z.core.$ZodRawIssue): string {
  const { shape } = (issue.inst?._zod.def ?? {}) as { shape?: object };
  return Object.keys(shape ?? {}).join(" ");
}

const TYPE_WORDS = new Map([
  ["string", say("text in quotes", "带引号的文字")],
  ["boolean", say("true or false", "true 或 false")],
  ["number", say("a number", "数字")],
  ["array", say("a list in [ ]", "用 [ ] 括起来的列表")],
]);
const OBJECT = say("an object in { }", "用 { } 括起来的对象");

interface WordedFault extends Fault {
  /** The path of the field that a misspelt key was meant to be. */
  readonly meant?: string;
}

function faultsOf(issue: z.core.$ZodIssue, base: Path, json: Json | undefined): WordedFault[] {
  const path = [...base, ...(issue.path as Path)];
  const name = path.length === 0 ? "JSON" : quote(path.findLast((step) => typeof step === "string"));
  const fault = (en: string, zh: string): Fault[] => [{ path, message: say(en, zh) }];
  if (valueAt(json, path) === undefined) return fault(`${name} is missing here.`, `这里缺少 ${name}。`);

  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(" ");
    return issue.keys.map((key) => ({
      path: [...path, key],
      isKey: true,
      meant: pathName([...path, nearMiss(key, known) ?? key]),
      message: sentences(
        say(`${quote(key)} is not a field here.`, `这里没有 ${quote(key)} 这个字段。`),
        didYouMean(nearMiss(key, known)),
      ),
    }));
  }
  if (issue.code === "invalid_union") {
    // An alternative of the right type that fails further in is the one that was meant.
    const meant = issue.errors.find((issues) => !issues.some((inner) => wantedBy(inner) && inner.path.length === 0));
    if (meant) return meant.flatMap((inner) => faultsOf(inner, path, json));
  }
  if (issue.code === "too_small") {
    return Number(issue.minimum) > 1
      ? fault(`${name} needs at least ${issue.minimum} items.`, `${name} 至少要有 ${issue.minimum} 项。`)
      : fault(`${name} cannot be empty.`, `${name} 不能为空。`);
  }
  if (issue.code === "invalid_format" && issue.format === "regex") {
    return fault(
      `${name} takes up to 40 lower-case letters, digits and hyphens.`,
      `${name} 只能用小写字母、数字和连字符，最多 40 个。`,
    );
  }
  const wanted = wantedBy(issue);
  if (!wanted) return fault(`${name} cannot have this value.`, `${name} 不能取这个值。`);
  return fault(`${name} has to be ${wanted.en}.`, `${name} 应当是${wanted.zh.replace(/^(?=[ -~])/, " ")}。`);
}

function wantedBy(issue: z.core.$ZodIssue): Text | undefined {
  if (issue.code === "invalid_type") return TYPE_WORDS.get(issue.expected) ?? OBJECT;
  if (issue.code === "invalid_value") return listOf(issue.values.map(quote), "or");
  if (issue.code !== "invalid_union") return undefined;
  if ("options" in issue && issue.options) return listOf(issue.options.map(quote), "or");
  const wanted = issue.errors.flatMap(([first]) => (first && wantedBy(first)) ?? []);
  return say(wanted.map(({ en }) => en).join(" or "), wanted.map(({ zh }) => zh).join("，或"));
}

/** A misspelt key is one mistake, although the field that was meant is missing too. */
function withoutEchoes(faults: WordedFault[]): Fault[] {
  const meant = new Set(faults.map((fault) => fault.meant));
  return faults.filter((fault) => fault.isKey ?? !meant.has(pathName(fault.path)));
}
