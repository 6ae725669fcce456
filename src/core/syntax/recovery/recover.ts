import { MAX_DEPTH, Refused } from "../../base/limits";
import { RepairedTextBuilder, type RepairedText } from "./repaired-text";
import { holdsMessages, START, type State } from "./grammar";
import { passOverNested } from "../outsized";
import { matchAt, parseBracketed, STARTS_MESSAGE } from "../scan";
import { BestFixSearch } from "./best-fix";
import { isProse, skipDamage, skipStrayText } from "./resync";
import { tokenAt, type Token } from "./tokens";
import { TokenCursor, type TokenStep } from "./token-cursor";

/** How many steps are kept for going back to. */
const TRAIL = 2000;
/** A run of valid messages that is shorter than this is still read token by token. */
const SHORT_RUN = 8;
const BETWEEN_MESSAGES = { list: /[ \t\r\n]*,[ \t\r\n]*/y, file: /[ \t\r\n]*/y };

/** Turns any text into strict JSON values, and notes each place where that took a change. */
export function recover(text: string): RepairedText {
  return new Recovery(text).run();
}

class Recovery {
  private readonly repaired: RepairedTextBuilder;
  private readonly search: BestFixSearch;
  /** The latest steps. A mistake further on may still change them. */
  private readonly trail: TokenStep[] = [];
  private cursor: TokenCursor;
  private messageStart = 0;

  constructor(private readonly text: string) {
    this.repaired = new RepairedTextBuilder(text);
    this.search = new BestFixSearch(text);
    this.cursor = new TokenCursor(this.tokenAfter, START);
  }

  run(): RepairedText {
    for (;;) {
      const step = this.cursor.step();
      const isOtherText = isProse(step, this.text);
      if (step.after && !isOtherText) this.take(step, step.after);
      else if (step.token.kind !== "end" || step.before.frame.parent)
        this.recover({ ...step, fix: undefined }, isOtherText);
      else {
        this.settle(this.trail.push(step));
        return this.repaired.finish();
      }
    }
  }

  private take(step: TokenStep, after: State): void {
    const { before, token } = step;
    const { trail } = this;
    if (after.frame.depth > MAX_DEPTH) {
      this.passOverTooDeep(step, after);
      return;
    }
    if (token.kind === "{" && holdsMessages(before.frame) && !step.fix) {
      if (this.passOverSoundMessages(step)) return;
      // The cause of a mistake is searched for in the current message and the one before it, and no further back.
      this.settle(
        Math.max(
          0,
          trail.findIndex((earlier) => earlier.token.start >= this.messageStart),
        ),
      );
      this.messageStart = token.start;
    }
    if (trail.push(step) > 2 * TRAIL) this.settle(TRAIL);
  }

  /** The parser leaves such a part out, so only its end is looked for. */
  private passOverTooDeep(step: TokenStep, inside: State): void {
    const { start } = step.token;
    const nested = !step.fix && "{[".includes(this.text.charAt(start)) && passOverNested(this.text, start);
    if (!nested || !nested.isClosed) throw new Refused("too-deep", start);
    this.settle(this.trail.push(step));
    const closer = nested.end - 1;
    this.cursor.jumpTo(closer, inside);
    const closing = this.cursor.step();
    if (!closing.after || closing.fix) throw new Refused("too-deep", start);
    this.repaired.add(closing);
  }

  /** Valid messages need not be read token by token. The last one before a mistake is, since the cause may be in it. */
  private passOverSoundMessages({ before, token }: TokenStep): boolean {
    const { text } = this;
    const between = before.frame.parent ? BETWEEN_MESSAGES.list : BETWEEN_MESSAGES.file;
    const starts: number[] = [];
    for (let start = token.start; ;) {
      const end = parseBracketed(text, start, before.frame.depth)?.end;
      const gap = end === undefined ? undefined : matchAt(between, text, end);
      if (end === undefined || gap === undefined || !matchAt(STARTS_MESSAGE, text, end + gap.length)) break;
      starts.push(start);
      start = end + gap.length;
    }
    const last = starts.at(-1);
    if (last === undefined || starts.length < SHORT_RUN) return false;
    this.settle(this.trail.length);
    this.repaired.addGap(before.last.end, token.start);
    this.cursor.jumpTo(last, { ...before, lineIndent: token.indent ?? before.lineIndent });
    return true;
  }

  private recover(stuck: TokenStep, isOtherText: boolean): void {
    const { trail, text } = this;
    trail.push(stuck);
    const skip = stuck.before.frame.parent ? skipDamage : skipStrayText;
    const detour = isOtherText ? undefined : this.search.explain(trail, stuck.token);
    const [from = stuck] = trail.splice(detour?.index ?? -1);
    if (!detour && skip === skipStrayText) this.settle(trail.length);
    this.cursor = new TokenCursor(this.tokenAfter, from.before, detour?.fixes ?? [skip(stuck, text)]);
  }

  private settle(count: number): void {
    for (const step of this.trail.splice(0, count)) this.repaired.add(step);
  }

  private readonly tokenAfter = (offset: number): Token => tokenAt(this.text, offset);
}
