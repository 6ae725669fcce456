import { isObject, type Json } from "../base/json";
import {
  commonViolations,
  isSuspicion,
  MOST_VIOLATIONS,
  NO_VIOLATIONS,
  under,
  type Violation,
} from "../schema/violation";
import { violationsOf, type Validator } from "./ajv-errors";
import { legacyValidators } from "./legacy-validators.generated.js";
import { arrivalOf } from "./lookup";
import { METHODS } from "./methods";
import { modernValidators } from "./modern-validators.generated.js";
import { bodyKeyOf, bodyOf, envelopeOf, PARTS, type Subject } from "./parts";
import { isModernRevision, REVISIONS, type Revision } from "./revisions";
import type { Method, Shape } from "./shape";

/**
 * Checks the fields of one message. With an unknown method, or one that the revision lacks, only the envelope is
 * checked. With an unknown revision, a message that is right in any revision of its method passes.
 */
export function validateMessage(subject: Subject): readonly Violation[] {
  const { revision } = subject;
  const method = subject.method === undefined ? undefined : METHODS.get(subject.method);
  if (revision === undefined) return violationsInEveryRevision(subject, method);
  const violations = violationsIn(revision, subject, method?.revisions.includes(revision) ? method : undefined);
  return violations.length === 0 ? violations : violations.map((violation) => dated(violation, subject));
}

/** Most messages that do not state their revision pass in the first of these. */
const LIKELIEST_FIRST: readonly Revision[] = [...new Set<Revision>(["2025-11-25", ...REVISIONS.toReversed()])];

function violationsInEveryRevision(subject: Subject, method: Method | undefined): readonly Violation[] {
  let failures: (readonly Violation[])[] | undefined;
  for (const revision of LIKELIEST_FIRST) {
    if (method && !method.revisions.includes(revision)) continue;
    const violations = violationsIn(revision, subject, method);
    if (violations.every(isSuspicion)) return violations;
    (failures ??= []).push(violations);
  }
  return commonViolations(failures ?? []);
}

function violationsIn(revision: Revision, subject: Subject, method: Method | undefined): readonly Violation[] {
  const inEnvelope = check(envelopeOf(subject, method, revision), revision, subject.value);
  const key = bodyKeyOf(subject);
  const body = subject.value[key];
  const shape = method && isObject(body) && bodyOf(subject, method, revision);
  const inBody = shape ? check(shape, revision, body) : NO_VIOLATIONS;
  if (inBody.length === 0) return inEnvelope;
  const placed = inBody.map((violation) => under([key], violation));
  return [...inEnvelope, ...placed].slice(0, MOST_VIOLATIONS);
}

const validators: Partial<Record<Revision, ReadonlyMap<Shape, Validator | undefined>>> = {};

function validatorsOf(revision: Revision): ReadonlyMap<Shape, Validator | undefined> {
  const table = isModernRevision(revision) ? modernValidators() : legacyValidators();
  return new Map(PARTS.map((part, row) => [part, table[row]?.[REVISIONS.indexOf(revision)]]));
}

function check(part: Shape, revision: Revision, value: Json): readonly Violation[] {
  const validate = (validators[revision] ??= validatorsOf(revision)).get(part);
  if (!validate) throw new Error(`No validator was generated for this part of a ${revision} message.`);
  if (validate(value)) return NO_VIOLATIONS;
  // The validator would keep them until its next call, and a large message may have a million.
  return violationsOf(validate.errors?.splice(0) ?? [], value);
}

/** A value that a later revision allows is better explained by its date than by a list of the allowed ones. */
function dated(violation: Violation, subject: Subject): Violation {
  const since = (violation.kind === "choice" || violation.kind === "type") && arrivalOf(subject, violation.path);
  return since ? { kind: "too-early", path: violation.path, since } : violation;
}
