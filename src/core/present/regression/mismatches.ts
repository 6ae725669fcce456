import {
  asArray,
  asObject,
  asString,
  isObject,
  pathName,
  type Json,
  type JsonObject,
  type Path,
} from "../../base/json";
import { append } from "../../base/lists";
import { mayBeRounded } from "../../base/large-integers";
import { fitsAroundMasks, MASK } from "../../base/mask";
import { RELATED_TASK_KEY, SERVER_INFO_KEY } from "../../protocol/meta-keys";
import { lostTypes, UNION_KEYWORDS } from "./lost-types";

/**
 * A place where a real response does not hold what the file's does. `missing`: a member, or a named item of a list.
 * `value-missing`: a value of a schema's `enum`, `required` or `type`. `newly-required`: `got` is the argument's name.
 * `newly-limited`: `got` is an `enum` that the argument did not have. `type-lost`: `expected` lists the types that
 * an argument with a union no longer takes.
 */
export interface Mismatch {
  readonly kind: "changed" | "missing" | "length" | "value-missing" | "newly-required" | "newly-limited" | "type-lost";
  /** In the file's response. */
  readonly path: Path;
  readonly expected: Json | undefined;
  readonly got: Json | undefined;
}

export interface MatchOptions {
  /** The member of the result whose items are matched by name. */
  readonly list: string | undefined;
  readonly varies: readonly string[];
  /** Nobody left anything out of the file's response, so a schema with no `required` requires nothing. */
  readonly isComplete: boolean;
  /** Both integers at a path as they are written, since parsing rounds the large ones. */
  readonly digitsAt: (path: Path) => readonly (string | undefined)[];
}

/** These differ from run to run, or from build to build, in every Server. */
const ALWAYS_VARIES = [
  "result.nextCursor",
  "result.requestState",
  "result.serverInfo.version",
  `result._meta.${SERVER_INFO_KEY}`,
  `result._meta.${RELATED_TASK_KEY}`,
  ...["taskId", "createdAt", "lastUpdatedAt"].flatMap((name) =>
    ["result", "result.task", "result.tasks[*]"].map((task) => `${task}.${name}`),
  ),
];

/** A response that leaves these out means the same as one that has them. */
const DEFAULTS: ReadonlyMap<string, Json> = new Map<string, Json>([
  ["result.isError", false],
  ["result.resultType", "complete"],
]);

const SETS_IN_SCHEMAS: readonly unknown[] = ["required", "enum", "type"];

/** Compares responses member by member. Members that the file's response leaves out are not compared. */
export class ResponseMatcher {
  private readonly varying: readonly (readonly string[])[];
  private found: Mismatch[] = [];

  constructor(private readonly options: MatchOptions) {
    this.varying = [...ALWAYS_VARIES, ...options.varies].map(partsOfPath);
  }

  mismatches(expected: JsonObject, got: JsonObject): Mismatch[] {
    this.found = [];
    this.matchMembers(expected, got, []);
    return this.found;
  }

  private match(expected: Json, got: Json | undefined, path: Path): void {
    const isRounded = mayBeRounded(got);
    if ((expected === got && !isRounded) || (expected === MASK && got !== undefined) || this.mayVary(path)) return;
    if (got === undefined) {
      if (DEFAULTS.get(pathName(path)) !== expected) this.found.push({ kind: "missing", path, expected, got });
    } else if (isObject(expected) && isObject(got)) this.matchMembers(expected, got, path);
    else if (Array.isArray(expected) && Array.isArray(got)) this.matchLists(expected, got, path);
    else if (expected === got) this.matchDigits(path);
    else if (!(typeof expected === "string" && typeof got === "string" && fitsAroundMasks(expected, got)))
      this.found.push({ kind: "changed", path, expected, got });
  }

  private matchDigits(path: Path): void {
    const [expected, got] = this.options.digitsAt(path);
    if (expected !== undefined && got !== undefined && expected !== got)
      this.found.push({ kind: "changed", path, expected, got });
  }

  private matchMembers(expected: JsonObject, got: JsonObject, path: Path): void {
    const isSchema = this.isInSchema(path) && !holdsNames(path);
    const isArgument = isSchema && path[3] === "inputSchema" && path.length > 4;
    const narrowedKey = isArgument ? this.matchUnion(expected, got, path) : undefined;
    for (const [key, value] of Object.entries(expected)) {
      if (key === narrowedKey) continue;
      const real = Object.hasOwn(got, key) ? got[key] : undefined;
      // That a prompt's argument has become required is reported below.
      if (path[1] === "prompts" && path.length === 5 && key === "required" && real === true) continue;
      if (value !== undefined) this.match(value, real ?? (isSchema && key === "required" ? [] : real), [...path, key]);
    }
    if (isSchema && path[3] === "inputSchema") this.findNewDemands(expected, got, path);
    if (path.length === 3 && path[1] === "prompts" && (this.options.isComplete || "arguments" in expected)) {
      const known = new Set(requiredOfPrompt(expected));
      for (const name of requiredOfPrompt(got)) if (!known.has(name)) this.newlyRequired(name, path, "arguments");
    }
  }

  /** Where either schema is a union, reports the types that were lost. Gives the keyword that was reported. */
  private matchUnion(expected: JsonObject, got: JsonObject, parent: Path): string | undefined {
    if (!UNION_KEYWORDS.some((key) => key in expected || key in got)) return undefined;
    const key = ["type", ...UNION_KEYWORDS].find((keyword) => keyword in expected);
    const lost = lostTypes(expected, got);
    if (key === undefined || lost.length === 0 || this.mayVary([...parent, key])) return undefined;
    this.found.push({ kind: "type-lost", path: [...parent, key], expected: lost, got: undefined });
    return key;
  }

  /** What a part of the real inputSchema demands, and the file's does not. */
  private findNewDemands(expected: JsonObject, got: JsonObject, path: Path): void {
    const { isComplete } = this.options;
    if (isComplete || "properties" in expected || "required" in expected) {
      const known = new Set(asArray(expected.required));
      for (const name of asArray(got.required) ?? []) if (!known.has(name)) this.newlyRequired(name, path, "required");
    }
    const isNewEnum = "enum" in got && !("enum" in expected || "const" in expected);
    if (isComplete && isNewEnum && !this.mayVary([...path, "enum"]))
      this.found.push({ kind: "newly-limited", path, expected: undefined, got: got.enum });
  }

  private newlyRequired(name: Json | undefined, parent: Path, key: string): void {
    const path = [...parent, key];
    if (!this.mayVary(path)) this.found.push({ kind: "newly-required", path, expected: undefined, got: name });
  }

  private matchLists(expected: readonly Json[], got: Json[], path: Path): void {
    const isOfList = path[1] === this.options.list;
    if (isOfList && (path.length === 2 || (path.length === 4 && path[3] === "arguments"))) {
      const byName = new Map<Json | undefined, Json[]>();
      for (const item of got) append(byName, nameOf(item), item);
      const byAddress = new Map(got.map((item) => [addressOf(item), item]));
      // Resources may share a name.
      const counterpart = (item: Json): Json | undefined =>
        (addressOf(item) === undefined ? undefined : byAddress.get(addressOf(item))) ?? byName.get(nameOf(item))?.[0];
      expected.forEach((item, index) => this.match(item, counterpart(item), [...path, index]));
    } else if (this.isInSchema(path) && SETS_IN_SCHEMAS.includes(path.at(-1))) {
      const values = new Set(got.map((item) => JSON.stringify(item)));
      expected.forEach((item, index) => {
        if (!values.has(JSON.stringify(item)) && item !== MASK && !this.mayVary([...path, index]))
          this.found.push({ kind: "value-missing", path: [...path, index], expected: item, got });
      });
    } else if (expected.length !== got.length) {
      this.found.push({ kind: "length", path, expected: [...expected], got });
    } else expected.forEach((item, index) => this.match(item, got[index], [...path, index]));
  }

  private isInSchema(path: Path): boolean {
    return this.options.list === "tools" && path[1] === "tools" && /^(?:in|out)putSchema$/.test(String(path[3]));
  }

  private mayVary(path: Path): boolean {
    const steps = partsOfPath(pathName(path));
    return this.varying.some(
      (varying) => varying.length === steps.length && varying.every((step, at) => step === "*" || step === steps[at]),
    );
  }
}

const NAMING_KEYWORDS: readonly unknown[] = ["properties", "$defs", "definitions", "patternProperties"];

/** Whether the object at a path in a schema has names for keys, and not keywords. An argument may be named `properties` too. */
export function holdsNames(path: Path): boolean {
  return path.slice(4).reduce<boolean>((isName, step) => !isName && NAMING_KEYWORDS.includes(step), false);
}

function partsOfPath(path: string): string[] {
  return path.split(/[.[\]]+/).filter(Boolean);
}

export function nameOf(item: Json | undefined): string | undefined {
  return asString(asObject(item)?.name);
}

function addressOf(item: Json): Json | undefined {
  return asObject(item)?.uri ?? asObject(item)?.uriTemplate;
}

function requiredOfPrompt(prompt: JsonObject): (string | undefined)[] {
  return (asArray(prompt.arguments) ?? []).filter((argument) => asObject(argument)?.required === true).map(nameOf);
}
