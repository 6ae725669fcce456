import { insertion } from "../base/span";
import { say, sentences, shorten } from "../base/text";
import { PING } from "../lint/examples";
import type { RuleFamily, Sighting } from "../lint/family";
import { isProtected, replaceWith } from "../lint/quick-fixes";
import { ONLY_THE_WRITING } from "../lint/shared-wording";
import type { QuickFix } from "../model/finding";
import { JSON_STANDARD, type Rule } from "../model/rule";
import type { Transcript } from "../model/transcript";
import { ownersOfFlaws } from "../pairing/session-facts";
import type { FlawOf } from "../syntax/flaw";

const jsonSyntax: Rule = {
  name: "json-syntax",
  severity: "error",
  check: "structure",
  source: JSON_STANDARD,
  title: say("The JSON cannot be read", "JSON 读不通"),
  why: say(
    "A program reads a message by its brackets, quotes, colons and commas. If one of them is wrong, the message cannot be read, so the other checks cannot run.",
    "程序靠括号、引号、冒号和逗号来读报文。错一个，整条报文就读不出来，其他检查也只能先等着。",
  ),
  doesNotProve: ONLY_THE_WRITING,
  next: say(
    "Look at the marked place and the line before it. Do the brackets and quotes come in pairs?",
    "看看标出的位置和它的上一行：括号、引号是不是成对？",
  ),
  examples: () => ({ wrong: PING.replace("1,", "1"), right: PING }),
};

export const jsonSyntaxFamily: RuleFamily = {
  name: "json-syntax",
  title: say("JSON syntax", "JSON 语法"),
  layer: "text",
  rules: [jsonSyntax],
  checkFile(conversation, context) {
    const { transcript } = conversation;
    const owners = ownersOfFlaws(conversation);
    for (const flaw of transcript.flaws) {
      if (flaw.kind !== "syntax") continue;
      const description = describeSyntax(flaw, transcript);
      context.report({
        rule: jsonSyntax,
        about: owners.get(flaw),
        at: flaw.span,
        ...description,
        quotesNoBody: isBetweenValues(flaw),
      });
    }
  },
};

/** These are worded with punctuation alone. */
function isBetweenValues({ problem }: FlawOf<"syntax">): boolean {
  return ["missing-comma", "missing-closer", "extra-closer", "wrong-mark", "inner-quote", "bad-escape"].includes(
    problem,
  );
}

type Description = Pick<Sighting, "message" | "quickFix" | "related">;

/** Says what is likely to be missing, rather than what the parser expected. */
function describeSyntax(flaw: FlawOf<"syntax">, transcript: Transcript): Description {
  const { span, opener, mark = "" } = flaw;
  const found = shorten(transcript.text.slice(span.start, span.end), 30);
  const insert = (missing: string): QuickFix => ({
    title: say(`Add the missing ${missing}`, `补上缺少的 ${missing}`),
    edits: [insertion(span.end, missing)],
  });
  switch (flaw.problem) {
    case "missing-comma":
      return { message: say("A comma is missing after this.", "这后面少了一个逗号。"), quickFix: insert(",") };
    case "missing-colon":
      return {
        message: say(`A colon is missing after ${found}.`, `${found} 后面少了一个冒号。`),
        quickFix: insert(":"),
      };
    case "missing-quote":
      return {
        message: say(`A quote (") is missing on this line, near ${found}`, `这一行的 ${found} 附近少了一个引号（"）。`),
      };
    case "missing-value":
      return { message: say(`${found} has no value after it.`, `${found} 后面没有写值。`) };
    case "missing-opener":
      return {
        message: say(`An opening ${mark} seems to be missing before ${found}.`, `${found} 前面好像少了一个 ${mark} 。`),
      };
    case "missing-closer":
      return {
        message: say(`A closing ${mark} seems to be missing after this.`, `这后面好像少了一个 ${mark} 。`),
        related: opener && [{ at: opener, message: say("This bracket is never closed.", "这个括号没有闭合。") }],
      };
    case "wrong-mark":
      return {
        message: say(`JSON seems to want ${mark} here, not ${found}`, `这里好像应当是 ${mark} ，而不是 ${found} 。`),
      };
    case "inner-quote":
      return {
        message: say(
          'This quote ends the string too early. Inside a string it is written \\".',
          '这个引号让字符串提前结束了。字符串里面的引号要写成 \\" 。',
        ),
      };
    case "extra-closer":
      return {
        message: say(`This ${found} has no opening bracket to match it.`, `这个 ${found} 没有与它配对的左括号。`),
      };
    case "unquoted-key":
      return { message: say(`A key needs double quotes: "${found}".`, `字段名要加英文双引号："${found}"。`) };
    case "bad-escape":
      return {
        message: say(
          "Inside a string, a backslash is written \\\\ and a tab is written \\t.",
          "在字符串里，反斜杠要写成 \\\\，制表符要写成 \\t。",
        ),
      };
    case "bare-word":
      return describeWord(found, flaw, transcript);
    case "unexpected":
      return { message: say(`JSON does not allow ${found} here.`, `JSON 在这里不能接着写 ${found} 。`) };
  }
}

const LITERALS = new Map([
  ["true", "true"],
  ["false", "false"],
  ["null", "null"],
  ["none", "null"],
]);

function describeWord(word: string, { span, key }: FlawOf<"syntax">, transcript: Transcript): Description {
  const literal = key === "permission" ? undefined : LITERALS.get(word.toLowerCase());
  if (literal) {
    const quickFix = key === undefined || isProtected(key, transcript) ? undefined : replaceWith(span, literal);
    return { message: say(`JSON spells ${word} as ${literal}.`, `${word} 在 JSON 里要写成 ${literal}。`), quickFix };
  }
  if (/^[\d０-９]*[０-９][\d０-９]*$/.test(word)) {
    return {
      message: say(
        `${word} is typed in full-width digits, which JSON does not read as a number. Switch the input method and type it again.`,
        `${word} 是全角数字，JSON 不把它当作数字。请切换到英文输入法后重新输入。`,
      ),
    };
  }
  const aboutId =
    key === "id" &&
    say(
      "A request id only ties a response to its request; it does not name a document.",
      "请求编号只用来把响应和请求对上，不是文档编号。",
    );
  const bare = say(`${word} is neither a number nor text in quotes.`, `${word} 既不是数字，也不是带引号的文字。`);
  return { message: sentences(bare, aboutId) };
}
