import { asArray, pathName, valueAt, type Json, type JsonObject, type Path } from "../../base/json";
import { counted, endOfText, listOf, quote, say, sentences, shorten, type Text } from "../../base/text";
import { takesType, UNION_KEYWORDS } from "./lost-types";
import { holdsNames, nameOf, type Mismatch } from "./mismatches";

export interface MismatchWords {
  readonly message: Text;
  /** A Client that worked with the file's Server would fail with the real one. */
  readonly isBreaking: boolean;
}

const ITEM_WORDS: Readonly<Partial<Record<string, Text>>> = {
  tools: say("tool", "工具"),
  resources: say("resource", "资源"),
  resourceTemplates: say("resource template", "资源模板"),
  prompts: say("prompt", "提示模板"),
};

const BREAKING = say("Breaking:", "不兼容的变更：");
/** How much of two long texts is shown before the place where they part. */
const LEAD_IN = 20;

/** `response` is the file's own, and `list` the member of its result whose items have names. */
export function wordsOfMismatch(mismatch: Mismatch, response: JsonObject, list: string | undefined): MismatchWords {
  const { path } = mismatch;
  const noun = path[1] === list && path.length > 2 ? ITEM_WORDS[String(list)] : undefined;
  if (!noun) return { message: expectedAndGot(mismatch, path), isBreaking: false };

  const name = quote(nameOf(valueAt(response, path.slice(0, 3))) ?? "?");
  const item = say(`${noun.en} ${name}`, `${noun.zh} ${name} `);
  const breaking = whatBreaks(mismatch, item);
  if (breaking) return { message: sentences(BREAKING, breaking), isBreaking: true };
  const { en, zh } = expectedAndGot(mismatch, path.slice(3));
  return { message: say(`In the ${item.en}, ${en}`, `${item.zh}的 ${zh}`), isBreaking: false };
}

function whatBreaks({ kind, path, expected, got }: Mismatch, { en, zh }: Text): Text | undefined {
  if (kind === "missing" && path.length === 3) return say(`the ${en} is no longer listed.`, `${zh}已经不在清单里了。`);
  if (kind === "newly-required") {
    const name = quote([...argumentPath(path), got].map(String).join("."));
    return say(`the ${en} now requires the argument ${name}.`, `${zh}现在要求必须提供参数 ${name}。`);
  }
  const isOfPrompt = path[3] === "arguments" && path.length === 5;
  if (!isOfPrompt && path[3] !== "inputSchema") return undefined;
  const name = quote(isOfPrompt ? nameOf(expected) : argumentPath(path).join("."));
  if (kind === "missing" && (isOfPrompt || (path.at(-2) === "properties" && holdsNames(path.slice(0, -1)))))
    return say(`the ${en} no longer has the argument ${name}.`, `${zh}不再有参数 ${name}。`);
  if (kind === "newly-limited")
    return say(
      `the argument ${name} of the ${en} now takes only ${brief(got)}.`,
      `${zh}的参数 ${name} 现在只接受 ${brief(got)}。`,
    );
  if (argumentPath(path).length === 0) return undefined;
  if (kind === "value-missing" && path.at(-2) !== "required") {
    const value = quote(expected);
    return say(
      `the argument ${name} of the ${en} no longer takes ${value}.`,
      `${zh}的参数 ${name} 不再接受 ${value}。`,
    );
  }
  if (kind === "type-lost") {
    const types = listOf((asArray(expected) ?? []).map(quote), "or");
    return say(
      `the argument ${name} of the ${en} no longer takes the type ${types.en}.`,
      `${zh}的参数 ${name} 不再接受 ${types.zh} 类型。`,
    );
  }
  // Another branch of the union may take the type now. If none does, that is a lost type.
  const isInUnion = typeof path.at(-2) === "number" && UNION_KEYWORDS.includes(String(path.at(-3)));
  if (kind !== "changed" || path.at(-1) !== "type" || isInUnion || takesType(got, expected)) return undefined;
  const [before, now] = [brief(expected), brief(got)];
  return say(
    `the argument ${name} of the ${en} had the type ${before}, and now has ${now}.`,
    `${zh}的参数 ${name} 的类型从 ${before} 变成了 ${now}。`,
  );
}

/** The names of the nested arguments on the way to a place in a schema. */
function argumentPath(path: Path): Path {
  return path.filter((_, index) => holdsNames(path.slice(0, index)));
}

function expectedAndGot({ kind, expected, got }: Mismatch, path: Path): Text {
  const place = shorten(pathName(kind === "value-missing" ? path.slice(0, -1) : path), 120);
  if (kind === "missing")
    return say(
      `${place}: expected ${brief(expected)}, but it is absent.`,
      `${place}：预期是 ${brief(expected)}，实际没有这一项。`,
    );
  if (kind === "value-missing")
    return say(`${place} no longer holds ${brief(expected)}.`, `${place} 里已经没有 ${brief(expected)} 了。`);
  if (kind === "length") {
    const [wanted = 0, real = 0] = [expected, got].map((list) => asArray(list)?.length);
    return say(
      `${place}: expected ${counted(wanted, "item")}, got ${real}.`,
      `${place}：预期有 ${wanted} 项，实际有 ${real} 项。`,
    );
  }
  const [wanted, real] =
    typeof expected === "string" && typeof got === "string" ? whereTheyPart(expected, got) : [expected, got];
  return say(
    `${place}: expected ${brief(wanted)}, got ${brief(real)}.`,
    `${place}：预期是 ${brief(wanted)}，实际是 ${brief(real)}。`,
  );
}

function whereTheyPart(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const from = (text: string): string => `…${endOfText(text, text.length - same + LEAD_IN)}`;
  return same > 2 * LEAD_IN ? [from(a), from(b)] : [a, b];
}

/** As JSON, so that a line break or a space at the end can be seen. */
function brief(value: Json | undefined): string {
  return typeof value === "string"
    ? `"${shorten(JSON.stringify(value).slice(1, -1), 80)}"`
    : shorten(JSON.stringify(value), 80);
}
