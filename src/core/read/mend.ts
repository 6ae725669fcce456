import { MAX_DEPTH, MAX_MESSAGES, Refused } from "../limits";
import { Draft, type Mended } from "./draft";
import { holdsMessages, START } from "./grammar";
import { Search, type Detour } from "./search";
import { isProse, skipDamage, skipStrayText } from "./skip";
import { tokenAt, type Token } from "./tokens";
import { Walk, type Step } from "./walk";

/** How many steps are kept for going back to. */
const TRAIL = 2000;

/** Turns any text into strict JSON values, and notes each place where that took a change. */
export function mendText(text: string): Mended {
  const tokenAfter = (offset: number): Token => tokenAt(text, offset);
  const [draft, search] = [new Draft(text), new Search(text)];
  const trail: Step[] = [];
  const settle = (count: number): void => trail.splice(0, count).forEach((step) => draft.add(step));
  let walk = new Walk(tokenAfter, START);
  let messageStart = 0;

  for (;;) {
    const step = walk.step();
    const { before, token, after } = step;
    const isStray = !step.mend && isProse(step, text);
    if (after && !isStray) {
      if (after.frame.depth > MAX_DEPTH) throw new Refused("too-deep", token.start);
      if (token.kind === "{" && holdsMessages(before.frame) && !step.mend) {
        // Once a message has begun well, no later mistake is blamed on those before the last.
        settle(
          Math.max(
            0,
            trail.findIndex((earlier) => earlier.token.start >= messageStart),
          ),
        );
        messageStart = token.start;
      }
      if (trail.push(step) > 2 * TRAIL) settle(TRAIL);
      continue;
    }

    const stuck = { ...step, mend: undefined };
    trail.push(stuck);
    if (token.kind === "end" && !before.frame.parent) break;
    const { index, mends } =
      (isStray ? undefined : search.explain(trail, token)) ?? skip(stuck, trail.length - 1, text);
    walk = new Walk(tokenAfter, trail.splice(index)[0]?.before ?? before, mends);
    if (!before.frame.parent && mends[0]?.flaw.kind === "stray-text") settle(trail.length);
    if (draft.mistakeCount > MAX_MESSAGES) throw new Refused("too-many", token.start);
  }
  settle(trail.length);
  return draft.finish();
}

function skip(stuck: Step, index: number, text: string): Detour {
  return { index, mends: [(stuck.before.frame.parent ? skipDamage : skipStrayText)(stuck, text)] };
}
