import { asObject, asString, isPath, startsWith, type JsonObject, type Path } from "../base/json";
import { say } from "../base/text";
import { fieldAt, fieldsAt, valuesAt } from "../protocol/lookup";
import { METHODS } from "../protocol/methods";
import type { Subject } from "../protocol/parts";
import { BOOLEANS, type Glossary, type Term } from "./term";
import { argumentsOf, choicesOf } from "./tool-arguments";

const LISTED = say(
  "It is listed. Being listed is not being permitted or run.",
  "它在列表里。列出不等于获准，也不等于已经执行。",
);

/** The protocol's own terms, and those of the tools or prompts on offer. */
export function messageGlossary(subject: Subject, offered: readonly JsonObject[] = []): Glossary {
  const called = offered.find(({ name }) => name === asObject(subject.value.params)?.name);
  const isArgument = (path: Path): boolean => startsWith(path, "params", "arguments");
  return {
    keysAt(path) {
      if (called && isArgument(path)) return argumentsOf(called, path.slice(2));
      return fieldsAt(subject, path).map(({ name, ...facts }) => ({ ...facts, value: name }));
    },
    valuesAt(path) {
      if (called && isArgument(path)) return choicesOf(called, path.slice(2));
      if (isPath(path, "method")) return methodTerms();
      if (isPath(path, "params", "name")) return offered.flatMap(definitionTerm);
      return [...valuesAt(subject, path), ...(fieldAt(subject, path)?.types.includes("boolean") ? BOOLEANS : [])];
    },
  };
}

function methodTerms(): Term[] {
  return [...METHODS.values()].map(({ name, meaning, revisions }) => ({ value: name, meaning, revisions }));
}

function definitionTerm({ name, description, title }: JsonObject): Term[] {
  return typeof name === "string"
    ? [{ value: name, meaning: LISTED, description: asString(description ?? title) }]
    : [];
}
