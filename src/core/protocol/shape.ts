// The small language in which the protocol is described. Validators, hovers and completion all come from it.
import { isObject, type Json } from "../base/json";
import { say, type Text } from "../base/text";
import { REVISIONS, type Revision, type Side } from "./revisions";

export type JsonType = "string" | "number" | "integer" | "boolean" | "null" | "array" | "object";

export type Format = "base64" | "uri" | "uri-template";

export type Revisions = readonly Revision[];

export type Shape = Plain | Union;

export interface Plain {
  /** Empty for any JSON value. */
  types: readonly JsonType[];
  /** The values that the protocol names. No other is allowed, unless `open` is set. */
  values?: readonly NamedValue[];
  open?: boolean;
  format?: Format;
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  items?: Shape;
  /** An object may always hold other keys too. */
  fields?: Fields;
  /** The shape of every member of an object whose keys are free. */
  members?: Shape;
}

export interface NamedValue {
  value: string | number;
  revisions: Revisions;
  meaning?: Text;
}

export interface Field {
  shape: Shape;
  meaning: Text;
  /** In other revisions the field is just an unknown key. */
  revisions: Revisions;
  requiredIn: Revisions;
}

export type Fields = Readonly<Record<string, Field>>;

/** Only the first branch that applies is judged, so that one mistake is not reported once for each alternative. */
export interface Union {
  branches: readonly Branch[];
  otherwise: Shape;
}

export interface Branch {
  /** Without a condition, the revision alone decides. */
  when?: Condition;
  shape: Shape;
  revisions: Revisions;
}

/** The value is an array, or an object that has this key (with this value). */
export type Condition = "array" | { key: string; equals?: string | number };

export interface Method {
  name: string;
  kind: "request" | "notification";
  meaning: Text;
  /** The revisions in which it is a message of its own. */
  revisions: Revisions;
  /** Who sends it, in the revisions that have it. */
  senders: Senders;
  /** Who sends it in 2026-07-28, where that differs. */
  modernSenders?: Senders;
  params: Shape;
  /** The shape of a request's complete result. */
  result?: Shape;
  /** The values of `resultType`, beside `complete`, that may answer it. */
  resultTypes?: readonly string[];
}

export type Senders = readonly Side[];

export const CLIENT: Senders = ["client"];
export const SERVER: Senders = ["server"];
export const EITHER: Senders = ["client", "server"];

export function since(first: Revision): Revisions {
  return REVISIONS.slice(REVISIONS.indexOf(first));
}

function until(last: Revision): Revisions {
  return REVISIONS.slice(0, REVISIONS.indexOf(last) + 1);
}

export const LEGACY = until("2025-11-25");
export const MODERN_ONLY = since("2026-07-28");

export const ANY: Plain = { types: [] };
/** A part of a tool's schema that the protocol leaves to the schema's dialect. That does not make every value right. */
export const LEFT_TO_DIALECT: Plain = { ...ANY };
export const STRING: Plain = { types: ["string"] };
export const NUMBER: Plain = { types: ["number"] };
export const INTEGER: Plain = { types: ["integer"] };
export const BOOLEAN: Plain = { types: ["boolean"] };
export const OBJECT: Plain = { types: ["object"] };
export const ID: Plain = { types: ["string", "integer"] };
export const FRACTION: Plain = { types: ["number"], minimum: 0, maximum: 1 };
export const BASE64: Plain = { types: ["string"], format: "base64" };
export const URI: Plain = { types: ["string"], format: "uri" };
export const URI_TEMPLATE: Plain = { types: ["string"], format: "uri-template" };

export function required(shape: Shape, en: string, zh: string, revisions: Revisions = REVISIONS): Field {
  return { shape, meaning: say(en, zh), revisions, requiredIn: revisions };
}

export function optional(shape: Shape, en: string, zh: string, revisions: Revisions = REVISIONS): Field {
  return { shape, meaning: say(en, zh), revisions, requiredIn: [] };
}

export function object(fields: Fields): Plain {
  return { types: ["object"], fields };
}

export function arrayOf(items: Shape): Plain {
  return { types: ["array"], items };
}

export function mapOf(members: Shape): Plain {
  return { types: ["object"], members };
}

export function choice(...values: string[]): Plain {
  return { types: ["string"], values: values.map((value) => ({ value, revisions: REVISIONS })) };
}

/** A string for which the protocol names some values without forbidding others. */
export function openChoice(...values: string[]): Plain {
  return { ...choice(...values), open: true };
}

export function changedIn(revision: Revision, before: Shape, after: Shape): Union {
  return { branches: [{ shape: after, revisions: since(revision) }], otherwise: before };
}

export function having(key: string, shape: Shape, revisions: Revisions = REVISIONS): Branch {
  return { when: { key }, shape, revisions };
}

export interface Variant {
  tag: string;
  meaning: Text;
  fields: Fields;
  revisions: Revisions;
}

export function variant(
  tag: string,
  en: string,
  zh: string,
  fields: Fields,
  revisions: Revisions = REVISIONS,
): Variant {
  return { tag, meaning: say(en, zh), fields, revisions };
}

/** Objects of several kinds, which the value of `key` tells apart. */
export function tagged(key: string, en: string, zh: string, variants: readonly Variant[]): Union {
  const values = variants.map(({ tag, meaning, revisions }) => ({ value: tag, meaning, revisions }));
  return {
    branches: variants.map(({ tag, meaning, fields, revisions }) => ({
      when: { key, equals: tag },
      shape: object({ [key]: required(choice(tag), meaning.en, meaning.zh), ...fields }),
      revisions,
    })),
    otherwise: object({ [key]: required({ types: ["string"], values }, en, zh) }),
  };
}

export function isUnion(shape: Shape): shape is Union {
  return "branches" in shape;
}

export function meets(value: Json | undefined, condition: Condition): boolean {
  if (condition === "array") return Array.isArray(value);
  if (!isObject(value)) return false;
  return condition.equals === undefined
    ? value[condition.key] !== undefined
    : value[condition.key] === condition.equals;
}

/** Every plain shape that a value of this shape may turn out to have, in one revision or in any. */
export function alternativesOf(shape: Shape, revision?: Revision): Plain[] {
  if (!isUnion(shape)) return [shape];
  const branches = shape.branches.filter(({ revisions }) => !revision || revisions.includes(revision));
  const settled = revision && branches.find(({ when }) => !when);
  const shapes = settled ? [settled.shape] : [...branches.map((branch) => branch.shape), shape.otherwise];
  return shapes.flatMap((alternative) => alternativesOf(alternative, revision));
}
