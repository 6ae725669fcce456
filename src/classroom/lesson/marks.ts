import { findNodeAtLocation } from "jsonc-parser";
import type { Mark } from "../hand-in/format";
import type { MarkQuestion, Role, Selector, Words } from "./format";
import { markMover } from "./moved-marks";
import { matchesPath } from "./paths";
import type { Place, Places } from "./places";

/** One of a student's marks, beside what the lesson says of it. */
interface JudgedMark extends Mark {
  /** Undefined where a corrected lesson has taken away what was marked. */
  readonly isRight: boolean | undefined;
  readonly confusion?: Words;
  readonly feedback?: Words;
}

export interface JudgedRole {
  readonly role: Role;
  /** The right places. Unless the role is `multiple`, any one of them will do. */
  readonly key: readonly Mark[];
  readonly marks: readonly JudgedMark[];
  readonly isRight: boolean;
}

/** The mark that a click on a place makes. For a role that asks for a message, a click anywhere in the message counts. */
export function markOf(role: Pick<Role, "id" | "target">, clicked: Place, places: Places): Mark | undefined {
  const place = role.target === "message" ? places.named(clicked.message) : clicked;
  return place && { role: role.id, path: place.path, label: places.labelOf(place) };
}

/** `places` is the step's start as the lesson has it now, and `markedText` the start in which the marks were made. */
export function judgeMarks(
  { roles }: MarkQuestion,
  given: readonly Mark[],
  places: Places,
  markedText = places.text,
): JudgedRole[] {
  const move = markMover(markedText, places);
  return roles.map((role) => {
    const key = marksAt(role.answer, role, places);
    const marks = given
      .filter((made) => made.role === role.id)
      .map((made): JudgedMark => {
        const mark = move(made);
        if (!mark) return { ...made, path: "", isRight: undefined };
        const isThere = ({ path }: Mark): boolean => path === mark.path;
        if (key.some(isThere)) return { ...mark, isRight: true };
        const known = role.wrong?.find(({ at }) => marksAt(at, role, places).some(isThere));
        return { ...mark, isRight: false, confusion: known?.confusion, feedback: known?.feedback };
      });
    const isEnough = marks.length >= (role.multiple ? key.length : 1);
    return { role, key, marks, isRight: isEnough && marks.every(({ isRight }) => isRight) };
  });
}

function marksAt(selectors: readonly Selector[], role: Role, places: Places): Mark[] {
  const marks = selectors.flatMap((one) => select(one, places)).flatMap((place) => markOf(role, place, places) ?? []);
  return [...new Map(marks.map((mark) => [mark.path, mark])).values()];
}

export function select(selector: Selector, places: Places): Place[] {
  if (typeof selector === "string")
    return places.all.filter(({ path }) => matchesPath(selector, path) || matchesPath(selector, `${path}.message`));
  const { responseTo, rule, related, server } = selector;
  if (responseTo !== undefined) {
    const request = places.messageAt(responseTo);
    const response = request?.halves[0] === request?.index ? request?.halves[1] : undefined;
    return [places.ofMessage(response ?? -1) ?? []].flat();
  }
  if (rule !== undefined) {
    const ranges = places.file.findings({ rule }).flatMap((finding) => [finding, ...(related ? finding.related : [])]);
    return ranges.flatMap(({ span }) => places.around(span) ?? []);
  }
  return places.messages.filter(
    ({ node }) => server !== undefined && findNodeAtLocation(node, ["server"])?.value === server,
  );
}
