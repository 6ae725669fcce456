import { applyEdits } from "../../core/base/span";
import { checkedText } from "./checked-text";
import { Places } from "./places";
import { editsToSet, valuesOf, type Change } from "./values";

/** The changes from `start` to `text`, without the values of a response that the permission in `text` withholds. */
export function shownChanges(changes: readonly Change[], start: string, text: string): readonly Change[] {
  const permission = changes.length > 0 ? valuesOf(text)?.permission : undefined;
  if (permission === undefined) return changes;
  const versions = [text, applyEdits(start, editsToSet(start, ["permission"], permission))]
    .filter((each) => checkedText(each).isWithheld({ start: 0, end: each.length }))
    .map((each) => new Places(each));
  const isWithheld = ({ path }: Change): boolean =>
    versions.some((places) => {
      const place = places.named(path);
      return place !== undefined && place.field !== "id" && places.file.isWithheld(place.span);
    });
  return changes.map((change) => (isWithheld(change) ? { path: change.path } : change));
}
