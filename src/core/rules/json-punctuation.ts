import { append } from "../base/lists";
import { quote, say, sentences, type Text } from "../base/text";
import { PING } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { removeComma } from "../lint/quick-fixes";
import { NO_LAST_COMMA, ONLY_THE_WRITING } from "../lint/shared-wording";
import type { Message } from "../model/conversation";
import { JSON_STANDARD, type Rule } from "../model/rule";
import { ownersOfFlaws } from "../pairing/session-facts";
import type { Flaw, FlawOf } from "../syntax/flaw";

const jsonPunctuation: Rule = {
  name: "json-punctuation",
  severity: "error",
  check: "structure",
  source: JSON_STANDARD,
  title: say("Punctuation that only looks like JSON's", "标点看着像，其实不是 JSON 的标点"),
  why: say(
    "To a program, ， and , are different characters. Inside quotes any punctuation is fine; outside them JSON takes only its own.",
    "在程序看来，“，”和“,”是两个不同的字符。引号里面可以用任何标点，引号外面只能用英文半角标点。",
  ),
  doesNotProve: ONLY_THE_WRITING,
  next: say(
    "Switch the input method to English before typing punctuation, or use the quick fix.",
    "输入标点前先把输入法切到英文，或者使用快速修复。",
  ),
  examples: () => ({ wrong: PING.replace("1,", "1，"), right: PING }),
};

const trailingComma: Rule = {
  name: "trailing-comma",
  severity: "warning",
  source: JSON_STANDARD,
  title: say("A comma with nothing after it", "多余的末尾逗号"),
  why: say(
    "The checks here go on, but a real Client or Server would refuse the whole message.",
    "这里的检查会继续，但真实的 Client 或 Server 会拒收整条报文。",
  ),
  doesNotProve: ONLY_THE_WRITING,
  next: say("Was something after the comma deleted by accident?", "逗号后面的内容是不是被误删了？"),
  examples: () => ({ wrong: PING.replace("}", ",}"), right: PING }),
};

export const duplicateKey: Rule = {
  name: "duplicate-key",
  severity: "error",
  check: "structure",
  source: JSON_STANDARD,
  title: say("A key written twice", "同一个字段写了两次"),
  why: say(
    "Some programs keep the first value, some the last, and some refuse the message. Nobody can say which one is meant.",
    "有的程序取第一个值，有的取最后一个，有的直接拒收。谁也说不准到底指哪一个。",
  ),
  doesNotProve: say("It does not say which of the two values is right.", "它不能说明两个值里哪一个是对的。"),
  next: say("Decide which value you mean, and delete the other.", "想清楚要用哪个值，再删掉另一个。"),
  examples: () => ({ wrong: PING.replace("1,", '1, "id": 8,'), right: PING }),
};

export const jsonPunctuationFamily: RuleFamily = {
  name: "json-punctuation",
  title: say("Punctuation and repeated keys", "标点与重复的字段"),
  layer: "text",
  rules: [jsonPunctuation, trailingComma, duplicateKey],
  checkFile(conversation, context) {
    const { transcript } = conversation;
    const owners = ownersOfFlaws(conversation);
    const typos: FlawOf<"punctuation">[] = [];
    for (const flaw of transcript.flaws) {
      const [span, about] = [flaw.span, owners.get(flaw)];
      if (flaw.kind === "punctuation") typos.push(flaw);
      else if (flaw.kind === "trailing-comma") {
        const quickFix = removeComma(span);
        context.report({ rule: trailingComma, at: span, about, message: NO_LAST_COMMA, quickFix, quotesNoBody: true });
      } else if (flaw.kind === "repeated-key") {
        const key = quote(flaw.key);
        const message = say(
          `${key} is written twice here, so its value is unclear.`,
          `${key} 在这里写了两次，无法确定它的值。`,
        );
        const related = [{ at: flaw.first, message: say(`The first ${key}.`, `第一个 ${key}。`) }];
        context.report({ rule: duplicateKey, at: span, about, message, related });
      }
    }
    // On a page, each example has a finding of its own, so that expecting one hides no other.
    const groups = new Map<Message | undefined, FlawOf<"punctuation">[]>();
    for (const typo of typos) append(groups, transcript.kind === "markdown" ? owners.get(typo) : undefined, typo);
    for (const group of groups.values()) reportPunctuation(group, owners, context);
  },
};

const MOST_RELATED = 20;

/** However many there are, they come from one cause, and one quick fix corrects them all. */
function reportPunctuation(
  typos: readonly FlawOf<"punctuation">[],
  owners: ReadonlyMap<Flaw, Message>,
  context: RuleContext,
): void {
  const { text } = context.transcript;
  const [first, ...others] = typos;
  if (!first) return;
  const describe = ({ span, meant }: FlawOf<"punctuation">): Text => {
    const typed = text.slice(span.start, span.end);
    if (meant !== " ")
      return say(
        `${typed} is not JSON punctuation; JSON wants ${meant} here.`,
        `「${typed}」不是 JSON 的标点，这里要用英文半角的「${meant}」。`,
      );
    const code = `U+${(typed.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
    return say(
      `${code} is an invisible character, not an ordinary space.`,
      `这里有一个看不见的字符 ${code}，它不是普通的空格。`,
    );
  };
  const more =
    others.length > 0 && say(`The file has ${others.length} more like it.`, `文件里还有 ${others.length} 处同类问题。`);
  context.report({
    rule: jsonPunctuation,
    at: first.span,
    about: owners.get(first),
    quotesNoBody: true,
    message: sentences(describe(first), more),
    related: others.slice(0, MOST_RELATED).map((typo) => ({ at: typo.span, message: describe(typo) })),
    quickFix: {
      title: say("Use JSON's punctuation everywhere outside strings", "把引号外的标点全部改为英文半角"),
      edits: typos.map(({ span, meant }) => ({ span, text: meant })),
    },
  });
}
