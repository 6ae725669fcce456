// Runs at build time: makes ajv's standalone code smaller and quicker, since every start of the program loads it.
import type Ajv from "ajv/dist/core";
import standaloneCode from "ajv/dist/standalone";
import { valueAt, type Json } from "../base/json";

/** Source that declares a validator for each named schema. */
export function standaloneSource(ajv: Ajv, names: readonly string[]): string {
  const source = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
  const trimmed = TRIMS.reduce((code, [pattern, replacement]) => {
    if (!pattern.test(code)) throw new Error(`ajv no longer writes ${pattern.source}`);
    return code.replace(pattern, replacement);
  }, source);
  return `${HELPERS}\n${withoutSchemas(trimmed)}`;
}

/** ajv embeds each whole schema in order to read a type or a list of values from it. Only those are kept. */
function withoutSchemas(source: string): string {
  const schemas = new Map<string, Json>();
  return source
    .replace(/const (schema\d+) = (\{.*?\});(?=const |function |export )/g, (_match, name: string, text: string) => {
      schemas.set(name, JSON.parse(text) as Json);
      return "";
    })
    .replace(/\b(schema\d+)((?:\.[\w$]+|\["[^"]*"\]|\[\d+\])*)/g, (_match, name: string, accessors: string) => {
      const path = accessors.match(/(?<=\.|\[)[\w$]+(?![^[]*"\])|(?<=\[")[^"]*/g) ?? [];
      const value = valueAt(schemas.get(name), path);
      if (value === undefined) throw new Error(`${name}${accessors} was not found in ajv's code.`);
      return JSON.stringify(value);
    });
}

const HELPERS = `
function report(list, instancePath, keyword, params) { (list ??= []).push({ instancePath, keyword, params }); return list; }
function merge(list, errors) { if (list === null) return errors; for (const error of errors) list.push(error); return list; }`;

const TRIMS: [RegExp, string][] = [
  [/export const /g, "const "],
  // A validator takes the path alone, in place of an object with context that no keyword of ours reads.
  [/\(data, \{instancePath="", parentData, parentDataProperty, rootData=data[^)]*\)/g, '(data, instancePath="")'],
  [/\{instancePath(?::([^{}]*?))?,parentData[^{}]*?rootData(?:,dynamicAnchors)?\}/g, "{instancePath:$1}"],
  [/\{instancePath:\}/g, "instancePath"],
  [/\{instancePath:([^{}]*?)\}(?=\)\)\))/g, "$1"],
  // An error is reported through one call, with no schema path.
  [/\{instancePath,schemaPath/g, "{instancePath:instancePath,schemaPath"],
  [
    /const (err\d+) = \{instancePath:(.*?),schemaPath:"[^"]*",keyword:("[^"]*"),params:(.*?)\};if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
    "vErrors = report(vErrors, $2, $3, $4);",
  ],
  // Copying the list for each faulty item would be quadratic.
  [/vErrors === null \? ([\w.]+) : vErrors\.concat\(\1\)/g, "merge(vErrors, $1)"],
];
