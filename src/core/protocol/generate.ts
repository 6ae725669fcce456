// Runs at build time: turns the description into the source of the two `*-validators.generated.js`.
import { _, Ajv, type CodeKeywordDefinition, type SchemaObject } from "ajv";
import { standaloneSource } from "./ajv-standalone";
import { FORMATS } from "./formats";
import { METHODS } from "./methods";
import { PARTS } from "./parts";
import { isModernRevision, REVISIONS, type Revision } from "./revisions";
import { isUnion, type Condition, type Fields, type Plain, type Revisions, type Shape, type Union } from "./shape";

/** Few files hold both eras, and the two share few shapes, so each era has a module of its own. */
export function generate(era: "legacy" | "modern"): string {
  const ajv = new Ajv({
    strict: false,
    allErrors: true,
    messages: false,
    inlineRefs: false,
    formats: FORMATS,
    keywords: [SPELLING, BRANCHES],
    code: { source: true, esm: true, formats: _`FORMATS` },
  });
  // Equal schemas get one name, so what did not change between revisions is compiled once.
  const names = new Map<string, string>();
  const define: Define = (schema) => {
    const text = JSON.stringify(schema);
    const name = names.get(text) ?? `shape${names.size}`;
    if (!names.has(text)) ajv.addSchema(schema, name);
    names.set(text, name);
    return name;
  };
  const table = PARTS.map((part) =>
    REVISIONS.map((revision) => {
      if (!revisionsOf(part).includes(revision) || isModernRevision(revision) !== (era === "modern")) return undefined;
      const schema = schemaOf(part, revision, define);
      return (schema.$ref as string | undefined) ?? define(schema);
    }),
  );
  return [
    'import { FORMATS } from "./formats";',
    'import { hasMisspelling } from "../schema/spelling";',
    standaloneSource(
      ajv,
      [...new Set(table.flat())].filter((name) => name !== undefined),
    ),
    `export function ${era}Validators() { return [${table.map((row) => `[${row.map(String).join()}]`).join()}]; }`,
  ].join("\n");
}

type Define = (schema: SchemaObject) => string;

function revisionsOf(part: Shape): Revisions {
  const owners = [...METHODS.values()].filter(({ params, result }) => params === part || result === part);
  return owners.length > 0 ? owners.flatMap(({ revisions }) => revisions) : REVISIONS;
}

function schemaOf(shape: Shape, revision: Revision, define: Define): SchemaObject {
  return isUnion(shape) ? unionSchema(shape, revision, define) : plainSchema(shape, revision, define);
}

function unionSchema({ branches, otherwise }: Union, revision: Revision, define: Define): SchemaObject {
  const present = branches.filter(({ revisions }) => revisions.includes(revision));
  if (!present[0]?.when) return schemaOf(present[0]?.shape ?? otherwise, revision, define);
  const cases = [...present, { shape: otherwise, when: undefined }];
  return {
    $ref: define({ branches: cases.map(({ when, shape }) => ({ when, ...schemaOf(shape, revision, define) })) }),
  };
}

function plainSchema(shape: Plain, revision: Revision, define: Define): SchemaObject {
  const { types, values, open, format, minimum, maximum, maxItems, items, members, fields } = shape;
  if (values && !open) {
    return { enum: values.filter(({ revisions }) => revisions.includes(revision)).map(({ value }) => value) };
  }
  if (fields) return { $ref: define(objectSchema(fields, revision, define)) };
  const schema = {
    ...(types.length > 0 && { type: types }),
    ...{ format, minimum, maximum, maxItems },
    items: items && schemaOf(items, revision, define),
    additionalProperties: members && schemaOf(members, revision, define),
  };
  return items || members ? { $ref: define(schema) } : schema;
}

function objectSchema(fields: Fields, revision: Revision, define: Define): SchemaObject {
  const present = Object.entries(fields).filter(([, { revisions }]) => revisions.includes(revision));
  const names = present.map(([name]) => name);
  return {
    type: "object",
    required: present.filter(([, { requiredIn }]) => requiredIn.includes(revision)).map(([name]) => name),
    properties: Object.fromEntries(present.map(([name, { shape }]) => [name, schemaOf(shape, revision, define)])),
    spelling: { names, known: Object.keys(fields) },
  };
}

/** Fails when an unknown key of the object is a near miss of a field that it lacks. */
const SPELLING: CodeKeywordDefinition = {
  keyword: "spelling",
  type: "object",
  error: { message: "", params: ({ params }) => _`${params.vocabulary}` },
  code(context) {
    const source = JSON.stringify(context.schema);
    const code = _`JSON.parse(${source})`;
    const vocabulary = context.gen.scopeValue("obj", { key: source, ref: context.schema as unknown, code });
    context.setParams({ vocabulary });
    context.fail(_`hasMisspelling(${context.data}, ${vocabulary})`);
  },
};

/** Applies the first schema whose `when` holds. The last has no `when`. */
const BRANCHES: CodeKeywordDefinition = {
  keyword: "branches",
  code(context) {
    const { gen, data } = context;
    (context.schema as { when?: Condition }[]).forEach(({ when }, index) => {
      if (when === undefined) {
        gen.else();
      } else {
        const member = when === "array" ? undefined : _`${data}?.[${when.key}]`;
        const equals = when === "array" ? undefined : when.equals;
        const test = !member
          ? _`Array.isArray(${data})`
          : equals === undefined
            ? _`${member} !== undefined`
            : _`${member} === ${equals}`;
        if (index === 0) gen.if(test);
        else gen.elseIf(test);
      }
      context.subschema({ keyword: "branches", schemaProp: index }, gen.name("valid"));
    });
    gen.endIf();
  },
};
