import { asString, objectsIn, type Json, type JsonObject } from "../../base/json";
import { memoize } from "../../base/memoize";
import { say, shorten, type Text } from "../../base/text";
import { typeOf } from "../../schema/json-types";
import { outlineOf, type SchemaOutline } from "../../schema/outline";
import { lineOf, proseOf } from "./file-text";
import type { FieldRow } from "./types";

/** A schema is untrusted: its references may loop, or double at every step. */
const MOST_ROWS = 400;
const MOST_DEPTH = 8;
const MOST_FORMS = 30;
const MOST_CHOICES = 30;

const MORE = say(
  "There is more here than can be shown. See the schema itself.",
  "内容太多，没有全部列出，请查看 schema 原文。",
);

/** The members that a schema describes, with those inside them. */
export function fieldsOf(schema: Json | undefined): FieldRow[] {
  const rows: FieldRow[] = [];
  /** The name under which each shared definition was spelt out. */
  const firstUses = new Map<JsonObject, string>();

  const addMembers = (outline: SchemaOutline, depth: number, owner: string): void => {
    const { memberLists, required } = outline;
    const [own] = memberLists;
    const earlier = memberLists.length === 1 && own ? firstUses.get(own) : undefined;
    if (earlier !== undefined) {
      rows.push({ depth, remark: sameAs(earlier) });
      return;
    }
    if (own && memberLists.length === 1 && Object.keys(own).length > 0) firstUses.set(own, owner);
    for (const name of new Set([...memberLists.flatMap(Object.keys), ...required])) {
      if (rows.length > MOST_ROWS || outline.isPastLimit) return;
      const member = outline.member(name);
      const forms = formsOf(member);
      rows.push({
        depth,
        name: shorten(name, 100),
        type: typeNameOf(member),
        isRequired: required.has(name),
        description: proseOf([member, ...forms].map((form) => form.get("description")).find(asString)),
        details: detailsOf(member, forms),
      });
      addInside(member, depth + 1, owner ? `${owner}.${name}` : name);
    }
  };

  const addInside = (outline: SchemaOutline, depth: number, owner: string): void => {
    const objects = innermostOf(outline).filter((form) => form.memberLists.length > 0 || form.required.size > 0);
    for (const [index, form] of objects.entries()) {
      if (rows.length > MOST_ROWS) return;
      if (depth > MOST_DEPTH) {
        rows.push({ depth, remark: MORE });
        return;
      }
      if (objects.length > 1) rows.push({ depth, remark: formHeading(index, objects.length, form) });
      addMembers(form, objects.length > 1 ? depth + 1 : depth, owner);
    }
  };

  const whole = outlineOf(schema);
  addInside(whole, 0, "");
  return rows.length > MOST_ROWS || whole.isPastLimit
    ? [...rows.slice(0, MOST_ROWS), { depth: 0, remark: MORE }]
    : rows;
}

export function fieldsOfPrompt(list: Json | undefined): FieldRow[] {
  return objectsIn(list).map(([{ name, description, required }]) => ({
    depth: 0,
    name: lineOf(name) ?? "",
    type: "string",
    isRequired: required === true,
    description: proseOf(description),
    details: [],
  }));
}

/** The forms that a value may take, of which most values have one. Forms inside forms are listed beside them. */
function formsOf(outline: SchemaOutline): SchemaOutline[] {
  const [forms, waiting] = [[] as SchemaOutline[], [outline]];
  for (const form of waiting) {
    const alternatives = form.alternatives.slice(0, MOST_FORMS + 1 - waiting.length);
    if (alternatives.length === 0) forms.push(form);
    waiting.push(...alternatives.map((alternative) => form.taking(alternative)));
  }
  return forms;
}

/** Like `formsOf`, but for a list it gives the forms of the items, and for a map those of the values. */
function innermostOf(outline: SchemaOutline): SchemaOutline[] {
  const inside = (form: SchemaOutline): SchemaOutline[] => {
    if (form.types.includes("array")) return formsOf(form.item());
    return form.memberLists.length > 0 ? [form] : [form, ...formsOf(form.of(form.get("additionalProperties")))];
  };
  return formsOf(outline).flatMap(inside).slice(0, MOST_FORMS);
}

function typeNameOf(outline: SchemaOutline, levels = 2): string {
  const names = formsOf(outline).flatMap((form) =>
    (form.types.length > 0 ? form.types : (form.choices?.slice(0, MOST_CHOICES).map(typeOf) ?? [])).map((type) => {
      const item =
        type === "array" && levels > 0 && form.fixedItems.length === 0 && typeNameOf(form.item(), levels - 1);
      return item ? `${item.includes(" | ") ? `(${item})` : item}[]` : type;
    }),
  );
  return shorten([...new Set(names)].join(" | "), 100);
}

const LIMITS: Readonly<Record<string, (value: string) => Text>> = {
  format: (value) => say(`format ${value}`, `格式为 ${value}`),
  pattern: (value) => say(`matches ${value}`, `须匹配 ${value}`),
  minimum: (value) => say(`at least ${value}`, `不小于 ${value}`),
  exclusiveMinimum: (value) => say(`more than ${value}`, `大于 ${value}`),
  maximum: (value) => say(`at most ${value}`, `不大于 ${value}`),
  exclusiveMaximum: (value) => say(`less than ${value}`, `小于 ${value}`),
  multipleOf: (value) => say(`a multiple of ${value}`, `${value} 的倍数`),
  minLength: (value) => say(`length at least ${value}`, `至少 ${value} 个字符`),
  maxLength: (value) => say(`length at most ${value}`, `最多 ${value} 个字符`),
  minItems: (value) => say(`${value} or more items`, `至少 ${value} 项`),
  maxItems: (value) => say(`${value} or fewer items`, `最多 ${value} 项`),
};

function detailsOf(outline: SchemaOutline, forms: readonly SchemaOutline[]): Text[] {
  const fallback = outline.get("default");
  const stated = forms.filter(({ types }) => types[0] !== "null");
  const limits = Object.entries(LIMITS).flatMap(([keyword, wording]) => {
    const value = stated.length === 1 ? stated[0]?.get(keyword) : undefined;
    // Zod gives every integer the bounds of a safe one, which tell the reader nothing.
    const isTelling = typeof value === "number" ? Math.abs(value) < Number.MAX_SAFE_INTEGER : typeof value === "string";
    return isTelling ? wording(shorten(typeof value === "number" ? String(value) : (asString(value) ?? ""), 80)) : [];
  });
  return [
    ...choicesOf(stated),
    ...(fallback === undefined ? [] : [say(`default ${written(fallback)}`, `默认值 ${written(fallback)}`)]),
    ...limits,
    ...(outline.get("deprecated") === true ? [say("deprecated", "已弃用")] : []),
  ];
}

function choicesOf(forms: readonly SchemaOutline[]): Text[] {
  const values = forms.flatMap((form) => (form.types.includes("array") ? formsOf(form.item()) : form));
  const lists = values.map(({ choices }) => choices ?? []);
  const count = lists.reduce((sum, { length }) => sum + length, 0);
  if (count === 0) return [];
  const shown = lists
    .flatMap((list) => list.slice(0, MOST_CHOICES))
    .slice(0, MOST_CHOICES)
    .map(written);
  const [en, zh] = [shown.join(", "), shown.join("、")];
  const rest = count > shown.length ? say(`, … (${count} in all)`, `……（共 ${count} 个）`) : say("", "");
  if (lists.some(({ length }) => length === 0)) return [say(`such as ${en}${rest.en}`, `例如 ${zh}${rest.zh}`)];
  return [count === 1 ? say(`only ${en}`, `只能是 ${zh}`) : say(`one of ${en}${rest.en}`, `可选值 ${zh}${rest.zh}`)];
}

function written(value: Json): string {
  if (typeof value === "object" && value !== null) return writtenWhole(value);
  return shorten(JSON.stringify(typeof value === "string" ? value.slice(0, 80) : value), 80);
}

/** Many fields may share one large default. */
const writtenWhole = memoize((value: object) => shorten(JSON.stringify(value), 80));

function formHeading(index: number, count: number, form: SchemaOutline): Text {
  const title = lineOf(form.get("title"));
  const [en, zh] = [`Form ${index + 1} of ${count}`, `第 ${index + 1} 种写法（共 ${count} 种）`];
  return title ? say(`${en}: ${title}`, `${zh}：${title}`) : say(en, zh);
}

function sameAs(owner: string): Text {
  const name = shorten(owner, 100);
  return name
    ? say(`The same members as in ${name}.`, `成员与 ${name} 相同。`)
    : say("The same members as at the top level.", "成员与最外层相同。");
}
