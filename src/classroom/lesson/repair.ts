import type { FindingView } from "../../core";
import { asString, pathName, valueAt, type Json, type JsonObject, type Path } from "../../core/base/json";
import type { RepairGoal } from "./format";
import { matchesPath, pathsIn } from "./paths";
import { messageDepthOf, Places } from "./places";
import { shownChanges } from "./shown-changes";
import { differences, valuesOf, type Change } from "./values";

type StatedError = NonNullable<RepairGoal["errors"]>[number];

/** How far an attempt is from a finished repair. It is done when the text is readable and only `expected` holds anything. */
export interface RepairState {
  readonly isDone: boolean;
  /** Errors that the checker reports and the lesson does not state. */
  readonly errors: readonly FindingView[];
  /** Errors that the lesson states and the checker reports. */
  readonly expected: readonly FindingView[];
  /** Errors that the lesson states and the checker does not report. */
  readonly missing: readonly StatedError[];
  /** Changes to an id, a method, a document label, a tool's name or the permission. */
  readonly locked: readonly Change[];
  /** Other changes outside the permitted fields. */
  readonly outside: readonly Change[];
}

export function repairStateOf(start: string, { fields, errors: stated = [] }: RepairGoal, text: string): RepairState {
  const places = new Places(text);
  const errors = places.file.findings().filter(({ severity }) => severity === "error");
  const expected: FindingView[] = [];
  const missing: StatedError[] = [];
  // Errors with a stated place choose first, so that one without cannot take theirs.
  for (const wanted of [...stated.filter((one) => one.in), ...stated.filter((one) => !one.in)]) {
    const index = errors.findIndex((error) => isStatedAs(error, wanted, places));
    if (index < 0) missing.push(wanted);
    else expected.push(...errors.splice(index, 1));
  }
  const [before, after] = [valuesOf(start), valuesOf(text)];
  if (!before || !after) return { isDone: false, errors, expected, missing, locked: [], outside: [] };
  const locked = lockedChanges(before, after);
  const outside = differences(before, after).filter(
    ({ path }) => !fields.some((field) => isWithin(field, path)) && !locked.some((change) => change.path === path),
  );
  const isDone = !places.file.facts().hasRepeatedKeys && [errors, missing, locked, outside].flat().length === 0;
  const shown = (changes: readonly Change[]): readonly Change[] => shownChanges(changes, start, text);
  return { isDone, errors, expected, missing, locked: shown(locked), outside: shown(outside) };
}

function isStatedAs({ rule, span }: FindingView, stated: StatedError, places: Places): boolean {
  if (rule !== stated.rule) return false;
  if (!stated.in) return true;
  const within = places.named(stated.in)?.span;
  return within !== undefined && within.start <= span.start && span.end <= within.end;
}

function isWithin(field: string, path: string): boolean {
  return [...path.matchAll(/[.[]|$/g)].some(({ index }) => matchesPath(field, path.slice(0, index)));
}

const LOCKED_SETTING = /^(?:permission|labelArgument|tools\[\d+\]\.(?:name|requires))$/;
const LOCKED_FIELD = /^(?:id|method|params\.name|result\.tools\[\d+\]\.name)$/;
const BODY = /^result\.content\[\d+\]\.text$/;

/** Since every id and method stays where it is, no request can be taken out to get rid of its error. */
function lockedChanges(before: JsonObject, after: JsonObject): Change[] {
  const argument = asString(before.labelArgument) ?? "doc_id";
  const lockedPart = (path: Path, value: Json | undefined): Json | undefined => {
    const depth = messageDepthOf(path);
    if (depth === 0) return LOCKED_SETTING.test(pathName(path)) ? value : undefined;
    const field = pathName(path.slice(path[depth] === "message" ? depth + 1 : depth));
    if (BODY.test(field)) return /^[A-Za-z][\w-]*\d/.exec(asString(value) ?? "")?.[0];
    const isLabel = field === `params.arguments.${argument}` || field === `result.structuredContent.${argument}`;
    return isLabel || LOCKED_FIELD.test(field) ? value : undefined;
  };
  return [...new Map([...pathsIn(before), ...pathsIn(after)])].flatMap(([name, path]) => {
    const [old, current] = [before, after].map((values) => lockedPart(path, valueAt(values, path)));
    return differences(old, current).length > 0 ? { path: name, before: old, after: current } : [];
  });
}
