import { isObject, pathName, tryParse, valueAt, type Json, type Path } from "../base/json";
import { didYouMean, differenceBetween, nearMiss } from "../base/near-miss";
import { counted, listOf, quote, say, sentences, shorten, verbatim, type Text } from "../base/text";
import { hasType, typeOf } from "./json-types";
import type { Comparison, Unit, Violation } from "./violation";

/** Says what is wrong in plain words, with the values found in `root`, from which the violation's path starts. */
export function describeViolation(violation: Violation, root: Json): Text {
  const value = valueAt(root, violation.path);
  const found = quote(value);
  const place = placeName(violation.path);
  /** The Chinese carries on from the name of the place, so it needs no space of its own. */
  const about = (en: string, zh: string): Text => say(`${place.en} ${en}`, `${place.zh}${zh}`);
  const within = violation.path.length > 0 ? say(` from ${place.en}`, `${place.zh}中`) : say("", "");

  switch (violation.kind) {
    case "missing": {
      const key = quote(violation.key);
      return say(`The required field ${key} is missing${within.en}.`, `${within.zh}缺少必填字段 ${key}。`);
    }
    case "misspelt": {
      const [key, meant] = [quote(violation.key), quote(violation.meant)];
      return violation.required
        ? say(
            `The required field ${meant} is missing${within.en}; ${key} looks like a misspelling of it.`,
            `${within.zh}缺少必填字段 ${meant}；${key} 像是它的误写。`,
          )
        : say(
            `${key} is not a known field and may be ignored; it looks like a misspelling of ${meant}.`,
            `${key} 不是已知字段，可能会被忽略；它像是 ${meant} 的误写。`,
          );
    }
    case "unexpected": {
      const key = quote(violation.key);
      return sentences(
        say(`The field ${key} is not allowed here.`, `这里不允许出现字段 ${key}。`),
        violation.meant !== undefined && didYouMean(violation.meant),
      );
    }
    case "type": {
      const [wanted, actual] = [typeNames(violation.expected), typeNames([typeOf(value)])];
      const shown = typeof value === "object" ? actual : say(found, ` ${found}`);
      return sentences(
        about(`must be ${wanted.en}, but it is ${shown.en}.`, `应为${wanted.zh}，实际却是${shown.zh}。`),
        quotingHint(value, (inner) => violation.expected.some((type) => hasType(inner, type))),
      );
    }
    case "choice": {
      const allowed = listOf(violation.allowed.map(quote), "or");
      return sentences(
        about(`must be ${allowed.en}, but it is ${found}.`, `应为 ${allowed.zh}，实际却是 ${found}。`),
        choiceHint(value, violation.allowed),
      );
    }
    case "too-early": {
      const what = Array.isArray(value) ? say("an array", "数组") : say(found, ` ${found}`);
      return about(
        `is ${what.en}, which arrived in ${violation.since}, after the revision in use here.`,
        `是${what.zh}，这种写法到 ${violation.since} 才引入，晚于这里使用的协议版本。`,
      );
    }
    case "bound": {
      const { en, zh } = COMPARISONS[violation.comparison];
      return about(
        `must be ${en} ${violation.limit}, but it is ${found}.`,
        `必须${zh} ${violation.limit}，实际却是 ${found}。`,
      );
    }
    case "size": {
      const { comparison, limit, unit } = violation;
      const size = typeof value === "string" ? Array.from(value).length : Object.keys(value ?? {}).length;
      return about(
        `must have ${COMPARISONS[comparison].en} ${counted(limit, unit)}, but it has ${size}.`,
        `${comparison === ">=" ? "至少要有" : "最多只能有"} ${limit} ${UNITS[unit]}，实际有 ${size} ${UNITS[unit]}。`,
      );
    }
    case "multiple":
      return about(
        `must be a multiple of ${violation.of}, but it is ${found}.`,
        `必须是 ${violation.of} 的倍数，实际却是 ${found}。`,
      );
    case "format": {
      const { en, zh } = FORMATS[violation.format] ?? say(violation.format, ` ${violation.format}`);
      return about(`must be ${en}, but it is ${found}.`, `应为${zh}，实际却是 ${found}。`);
    }
    case "pattern": {
      const pattern = shorten(violation.pattern);
      return about(
        `must match the pattern ${pattern}, but it is ${found}.`,
        `必须匹配正则表达式 ${pattern}，实际却是 ${found}。`,
      );
    }
    case "repeated":
      return about("repeats an earlier item, but all items must differ.", "与前面的某一项重复，而各项必须互不相同。");
    case "contains":
      return about(
        "does not hold the right number of the items that the schema asks for.",
        "中符合 schema 要求的项，数量不对。",
      );
    case "ambiguous":
      return about(
        "fits several of the schema's alternatives, but must fit exactly one.",
        "同时符合 schema 的多个备选项，但只能符合其中一个。",
      );
    case "dangling":
      return about(`is ${found}, but the schema has no such part.`, `是 ${found}，但 schema 中没有这一部分。`);
    case "item-list":
      return about(
        "is an array, but in JSON Schema 2020-12 it must be one schema. Use prefixItems to give each position its own schema, or name draft-07 in $schema.",
        "是数组，但在 JSON Schema 2020-12 中它只能是一个 schema。要给每个位置各写一个 schema，请改用 prefixItems，或在 $schema 中注明 draft-07。",
      );
    case "forbidden":
      return about(`is ${found}, which the schema rules out.`, `是 ${found}，schema 不允许这个值。`);
  }
}

const COMPARISONS: Record<Comparison, Text> = {
  "<": say("less than", "小于"),
  "<=": say("at most", "小于或等于"),
  ">": say("more than", "大于"),
  ">=": say("at least", "大于或等于"),
};

const UNITS: Record<Unit, string> = { character: "个字符", item: "项", field: "个字段" };

const FORMATS: Partial<Record<string, Text>> = {
  base64: say("base64 and nothing else", "纯 base64 编码的内容"),
  uri: say("a URI that starts with a scheme, such as file: or https:", "以 file:、https: 等开头的 URI"),
  "uri-template": say("a URI template with each blank in a pair of braces", "花括号成对的 URI 模板"),
};

const TYPES: Partial<Record<string, Text>> = {
  string: say("a string", "字符串"),
  number: say("a number", "数字"),
  integer: say("an integer", "整数"),
  boolean: say("true or false", "布尔值（true 或 false）"),
  array: say("an array", "数组"),
  object: say("an object", "对象"),
  null: say("null", "空值（null）"),
};

function placeName(path: Path): Text {
  if (path.length === 0) return say("The value", "这个值");
  const name = shorten(pathName(path.map((step) => (typeof step === "string" ? shorten(step) : step))), 120);
  return say(name, `${name} `);
}

export function typeNames(types: readonly string[]): Text {
  const names = types.map((type) => TYPES[type] ?? verbatim(type));
  const english = names.map(({ en }) => en);
  return say(listOf(english, "or").en, names.map(({ zh }) => zh).join("或"));
}

function choiceHint(value: Json | undefined, allowed: readonly Json[]): Text | undefined {
  const words = allowed.filter((choice) => typeof choice === "string");
  // The number 2.0 is read as 2, so it is compared with what each word would be without its quotation marks.
  if (typeof value !== "string") return quotingHint(value, () => words.some((word) => tryParse(word) === value));
  for (const word of words) {
    const difference = differenceBetween(value, word);
    if (difference) return sentences(words.length > 1 && didYouMean(word), difference);
  }
  const meant = words.length > 1 ? nearMiss(value, words) : undefined;
  return meant === undefined ? quotingHint(value, (inner) => allowed.includes(inner)) : didYouMean(meant);
}

/** Points out when the value would fit with its quotation marks taken off, or put on. */
function quotingHint(value: Json | undefined, fits: (value: Json) => boolean): Text | undefined {
  if (typeof value === "number" || typeof value === "boolean") {
    return fits(String(value)) ? say("A string needs quotation marks.", "字符串要加引号。") : undefined;
  }
  const inner = typeof value === "string" ? tryParse(value) : undefined;
  if (inner === undefined || !fits(inner)) return undefined;
  return isObject(inner) || Array.isArray(inner)
    ? say("It is a string that holds JSON, not the JSON itself.", "它是一个装着 JSON 的字符串，而不是 JSON 本身。")
    : say("The quotation marks make it a string.", "加了引号，它就成了字符串。");
}
