import { ruleNamed, unknownRule } from "../../core";
import { asString, objectsIn, type Path } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { listOf, quote, say, sentences, type Text } from "../../core/base/text";
import type { MarkQuestion, Role, Selector } from "../lesson/format";
import { markOf, select } from "../lesson/marks";
import type { BuiltFile } from "./built-file";
import { invalid, keyToken, likelyMistake, nothingAt, unsolvable, valueToken, type LessonFault } from "./fault";

const KINDS = ["responseTo", "rule", "server"] as const;

/** Tries each selector of a Mark on the file that the student gets. */
export function markFaults({ roles }: MarkQuestion, start: BuiltFile, at: Path): LessonFault[] {
  return roles.flatMap((role, index) => {
    const path = [...at, "roles", index];
    const marksOf = (selector: Selector): string[] =>
      select(selector, start.places).flatMap((place) => markOf(role, place, start.places)?.path ?? []);
    const right = new Set(role.answer.flatMap(marksOf));
    return [
      ...role.answer.flatMap(
        (selector, one) => selectorFault(selector, role, start, [...path, "answer", one], unsolvable) ?? [],
      ),
      ...(role.wrong ?? []).flatMap(({ at: selectors }, mistake) =>
        selectors.flatMap((selector, one) => {
          const own = [...path, "wrong", mistake, "at", one];
          return (
            selectorFault(selector, role, start, own, likelyMistake) ??
            (marksOf(selector).every((mark) => right.has(mark)) ? likelyMistake(valueToken(...own), ALSO_RIGHT) : [])
          );
        }),
      ),
    ];
  });
}

function selectorFault(
  selector: Selector,
  role: Role,
  start: BuiltFile,
  at: Path,
  fault: typeof unsolvable,
): LessonFault | undefined {
  const kinds = typeof selector === "string" ? [] : KINDS.filter((kind) => selector[kind] !== undefined);
  if (typeof selector !== "string") {
    const [, second] = kinds;
    if (kinds.length !== 1) return invalid(second ? keyToken(...at, second) : valueToken(...at), ONE_KIND);
    if (selector.related && selector.rule === undefined)
      return likelyMistake(keyToken(...at, "related"), ONLY_WITH_RULE);
  }
  const token = valueToken(...at, ...kinds);
  const places = select(selector, start.places);
  if (places.length === 0) return fault(token, whyNothing(selector, start));
  if (role.target === "message")
    return places.some(({ message }) => message !== undefined) ? undefined : fault(token, IN_NO_MESSAGE);
  return places.every(({ path, message }) => path === message) ? fault(token, WHOLE_MESSAGE) : undefined;
}

function whyNothing(selector: Selector, { places, values, file }: BuiltFile): Text {
  const paths = places.all.map(({ path }) => path);
  if (typeof selector === "string")
    return nothingAt(selector, selector.includes("[*]") ? paths.map((path) => path.replace(/\[\d+\]/, "[*]")) : paths);
  const { responseTo, rule, server = "" } = selector;
  if (responseTo !== undefined) {
    if (!places.named(responseTo)) return nothingAt(responseTo, paths);
    return say(
      `${quote(responseTo)} is no request that has a response in this step's file. Positions count from 0.`,
      `在这一步的文件里，${quote(responseTo)} 不是一条有响应的请求。位置从 0 数起。`,
    );
  }
  if (rule === undefined) {
    const servers = objectsIn(values.messages).flatMap(([entry]) => asString(entry.server) ?? []);
    return sentences(
      say(
        `No entry in this step's file has the server ${quote(server)}.`,
        `这一步的文件里没有 server 为 ${quote(server)} 的报文。`,
      ),
      didYouMean(nearMiss(server, servers)),
    );
  }
  if (!ruleNamed(rule)) return unknownRule(rule).text;
  const reported = [...new Set(file.findings().map((finding) => finding.rule))];
  const { en, zh } = listOf(reported, "and");
  return sentences(
    say(
      `${rule} reports nothing in this step's file as it starts.`,
      `这一步的文件刚打开时，${rule} 没有报告任何问题。`,
    ),
    reported.length > 0 && say(`These do: ${en}.`, `报告了问题的是 ${zh}。`),
  );
}

const ONE_KIND = say(
  'A selector has exactly one of "responseTo", "rule" and "server".',
  '一个选择条件只能写 "responseTo"、"rule"、"server" 中的一个，也不能都不写。',
);
const ONLY_WITH_RULE = say('"related" has no effect without "rule".', '没有 "rule" 时，"related" 不起作用。');
const ALSO_RIGHT = say(
  'This place is in "answer" too, so marking it is never wrong.',
  '这个位置也写在 "answer" 里，所以标记它不会算错。',
);
const IN_NO_MESSAGE = say(
  "The student marks a whole message here, but this place is in no message.",
  "这一项要求标记整条报文，而这个位置不在任何报文里。",
);
const WHOLE_MESSAGE = say(
  'This selects a whole message, but the student marks a value. Add "target": "message".',
  '这里选中的是整条报文，而学生标记的是一个值。请加上 "target": "message"。',
);
