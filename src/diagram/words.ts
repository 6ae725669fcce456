import { KIND_WORDS, wordsOf, type Arrow, type Evidence } from "../core";
import { say, type Language, type Text } from "../core/base/text";

export const USER = say("User", "用户");

/** The word under the Server in the picture, for each evidence state. */
export const SERVER_ROLES: Readonly<Record<Evidence, Text>> = {
  design: say("sketch", "草稿"),
  fixed: say("replay", "回放"),
  recorded: say("recorded", "录制"),
};

function routeOf({ sender, kind }: Arrow, server: string): Text {
  const ends = ["Client", `Server ${server}`.trim()];
  const [from = "", to = ""] = sender === "client" ? ends : ends.reverse();
  const { en, zh } = KIND_WORDS[kind];
  return say(`${en} from ${from} to ${to}`, `${from} 发给 ${to} 的${zh}`);
}

export function describeArrow(arrow: Arrow, server: string, language: Language): string {
  return [routeOf(arrow, server)[language], wordsOf(arrow, language), ...arrow.notes].join(" · ");
}
