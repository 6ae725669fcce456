import { quote, say, sentences, shorten, verbatim, type Language, type Text } from "../base/text";
import { REVISIONS, type Revision } from "../protocol/revisions";
import type { Revisions } from "../protocol/shape";
import { typeNames } from "../schema/wording";
import type { Term } from "./term";

/** One explanation in a hover, or beside a suggestion. */
export interface Card {
  readonly title: Text;
  readonly paragraphs: readonly Text[];
  /** Words from a definition in the file. */
  readonly description?: string;
}

const LONGEST_DESCRIPTION = 600;

/** `revision` is the one in use, to be named if it lacks the term. */
export function cardOf({ value, meaning, description, revisions, types, required }: Term, revision?: Revision): Card {
  const type = types?.length ? typesText(types) : undefined;
  const facts = sentences(
    required && say("Required.", "必填。"),
    type,
    revisions && revisionsText(revisions),
    revision &&
      revisions?.includes(revision) === false &&
      say(`This message follows ${revision}, which does not have it.`, `这条报文遵循的 ${revision} 里没有它。`),
  );
  const title = typeof value === "string" ? quote(value).slice(1, -1) : quote(value);
  return { title: verbatim(title), paragraphs: [meaning ?? [], facts.en ? facts : []].flat(), description };
}

/**
 * Any text of a card may hold words from the file. In prose, every ASCII punctuation mark is escaped, which also stops
 * Markdown from linking addresses. A description starts with a quotation mark, so it cannot close its code block.
 */
export function markdownOf({ title, paragraphs, description }: Card, language: Language): string {
  const prose = (text: Text): string => text[language].trim().replace(/[!-/:-@[-`{-~]/g, "\\$&");
  const blocks = [`**${prose(title)}**`, ...paragraphs.map(prose)];
  if (description) {
    const words = shorten(description, LONGEST_DESCRIPTION);
    blocks.push(prose(say("Its definition says:", "它的定义里写着：")), `\`\`\`plaintext\n"${words}"\n\`\`\``);
  }
  return blocks.join("\n\n");
}

function typesText(types: readonly string[]): Text | undefined {
  // A tool's schema may say anything here, and only JSON's own types are safe to put into Markdown.
  const { en, zh } = typeNames(types.filter((type) => /^[a-z]{4,7}$/.test(type)));
  return en === "" ? undefined : say(`Its value is ${en}.`, `取值为${zh}。`);
}

/** No field has been removed from the protocol and added again, so its revisions are always consecutive. */
function revisionsText(revisions: Revisions): Text {
  const [first = "", last = ""] = [revisions[0], revisions.at(-1)];
  if (revisions.length === REVISIONS.length) return say("In every revision.", "所有协议版本都有。");
  if (last === REVISIONS.at(-1)) return say(`Since revision ${first}.`, `从协议版本 ${first} 起才有。`);
  if (first === last) return say(`Only in revision ${first}.`, `只有协议版本 ${first} 才有。`);
  return say(`In revisions ${first} to ${last}.`, `协议版本 ${first} 至 ${last} 才有。`);
}
