// What the description says about one place in a message, for hover, completion and wording.
import { valueAt, type Json, type Path } from "../base/json";
import type { Text } from "../base/text";
import { METHODS } from "./methods";
import { bodyKeyOf, bodyOf, envelopeOf, revisionsNeedingParams, type Subject } from "./parts";
import { FIRST_MODERN, REVISIONS, type Revision } from "./revisions";
import {
  alternativesOf,
  isUnion,
  LEFT_TO_DIALECT,
  meets,
  object,
  type Field,
  type JsonType,
  type NamedValue,
  type Plain,
  type Revisions,
  type Shape,
  type Union,
} from "./shape";

export interface FieldFacts {
  name: string;
  meaning: Text;
  /** The revisions in which the field exists at this place. The subject's own need not be among them. */
  revisions: Revisions;
  /** Whether the subject's revision requires it or, if that is unknown, every revision that has this object. */
  required: boolean;
  /** Empty for any JSON value. */
  types: readonly JsonType[];
  /** The values that the protocol names for it, of all revisions: constants, choices, kinds of block, error codes. */
  values: readonly NamedValue[];
}

/** The field that the path ends in. A path that ends in an index, or in a key of the user's own, has none. */
export function fieldAt(subject: Subject, path: Path): FieldFacts | undefined {
  const name = path.at(-1);
  return fieldsAt(subject, path.slice(0, -1), (each) => each === name)[0];
}

/**
 * The fields of the object at the path, of all revisions: completion should filter them by `revisions`.
 * The object need not exist yet. Where it can be of several kinds, the message's own value chooses.
 */
export function fieldsAt(subject: Subject, path: Path, isWanted: (name: string) => boolean = () => true): FieldFacts[] {
  const place = placeAt(subject, path);
  if (!place) return [];
  return Object.entries(place.plain.fields ?? {})
    .filter(([name]) => isWanted(name))
    .map(([name, field]) => factsOf(name, field, place, subject.revision))
    .filter(({ revisions }) => revisions.length > 0);
}

/** The values that the protocol names for the path, which may also end in an index. */
export function valuesAt(subject: Subject, path: Path): readonly NamedValue[] {
  return fieldAt(subject, path)?.values ?? placeAt(subject, path)?.plain.values ?? [];
}

/** The first revision to allow the kind of value at the path, if the subject's revision is older than that. */
export function arrivalOf(subject: Subject, path: Path): Revision | undefined {
  const { revision } = subject;
  const value = valueAt(subject.value, path);
  const revisions = Array.isArray(value)
    ? revisionsWithArray(subject, path)
    : typeof value === "string" && valuesAt(subject, path).find((named) => named.value === value)?.revisions;
  const first = revisions && revisions[0];
  return first && revision && first > revision ? first : undefined;
}

interface Place {
  /** As described, and as narrowed down by the value. */
  shape: Shape;
  plain: Plain;
  revisions: Revisions;
}

function revisionsWithArray(subject: Subject, path: Path): Revisions {
  const shape = placeAt(subject, path)?.shape;
  const allowsArray = (plain: Plain): boolean =>
    plain !== LEFT_TO_DIALECT && (plain.types.length === 0 || plain.types.includes("array"));
  return REVISIONS.filter((revision) => shape && alternativesOf(shape, revision).some(allowsArray));
}

function placeAt(subject: Subject, path: Path): Place | undefined {
  let value: Json | undefined = subject.value;
  let place = narrow(messageShape(subject), REVISIONS, value, subject.revision);
  for (const step of path) {
    const { fields = {}, items, members } = place.plain;
    const field = Object.hasOwn(fields, step) ? fields[step] : undefined;
    const shape = typeof step === "number" ? items : (field?.shape ?? members);
    if (!shape) return undefined;
    value = valueAt(value, [step]);
    place = narrow(shape, common(place.revisions, field?.revisions ?? REVISIONS), value, subject.revision);
  }
  return place;
}

function messageShape(subject: Subject): Plain {
  const method = METHODS.get(subject.method ?? "");
  const envelope = envelopeOf(subject, undefined, FIRST_MODERN);
  const key = bodyKeyOf(subject);
  const field = envelope.fields?.[key];
  const shape = method && bodyOf(subject, method, subject.revision);
  if (!field || !shape) return envelope;
  const requiredIn = key === "params" ? revisionsNeedingParams(method) : [];
  return object({ ...envelope.fields, [key]: { ...field, shape, requiredIn, revisions: method.revisions } });
}

function narrow(shape: Shape, revisions: Revisions, value: Json | undefined, revision: Revision | undefined): Place {
  if (!isUnion(shape)) return { shape, plain: shape, revisions };
  // A kind that another revision brought is still recognised, so that a hover can say when it arrived.
  const branch = shape.branches.find((candidate) =>
    candidate.when ? meets(value, candidate.when) : candidate.revisions.includes(revision ?? FIRST_MODERN),
  );
  const narrowed = branch?.when ? common(revisions, branch.revisions) : revisions;
  return { ...narrow(branch?.shape ?? shape.otherwise, narrowed, value, revision), shape };
}

function factsOf(name: string, field: Field, owner: Place, revision: Revision | undefined): FieldFacts {
  const alternatives = alternativesOf(field.shape, revision);
  const acceptsAnything = alternatives.some(({ types }) => types.length === 0);
  return {
    name,
    meaning: field.meaning,
    revisions: common(owner.revisions, field.revisions),
    required: (revision ? [revision] : owner.revisions).every((each) => field.requiredIn.includes(each)),
    types: acceptsAnything ? [] : [...new Set(alternatives.flatMap(({ types }) => types))],
    values: (isUnion(owner.shape) && tagsOf(owner.shape, name)) || alternatives.flatMap(({ values }) => values ?? []),
  };
}

/** A branch knows only its own tag. The fallback of its union lists them all. */
function tagsOf({ otherwise }: Union, name: string): readonly NamedValue[] | undefined {
  if (isUnion(otherwise)) return tagsOf(otherwise, name);
  const shape = otherwise.fields?.[name]?.shape;
  return shape && !isUnion(shape) ? shape.values : undefined;
}

function common(some: Revisions, others: Revisions): Revisions {
  return some.filter((revision) => others.includes(revision));
}
