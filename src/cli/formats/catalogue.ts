import {
  CATALOGUE_WORDS,
  headingOfList,
  sizeOfList,
  type Catalogue,
  type CatalogueItem,
  type CatalogueList,
  type CatalogueServer,
  type FieldRow,
} from "../../core";
import { say, type Language, type Text } from "../../core/base/text";
import { findingLine, paint } from "../terminal";

/** A Server may have a resource for each file of a disk. */
const MOST_RESOURCES = 50;

/** A catalogue for the terminal. It ends with a line break, and leaves the evidence state to the caller. */
export function catalogueText({ servers }: Catalogue, language: Language): string {
  const blocks = servers.flatMap((server) => [
    serverLines(server, language),
    ...server.lists.flatMap((list) => listBlocks(list, language)),
  ]);
  return [...blocks, [paint("faint", CATALOGUE_WORDS.aboutClaims[language])]]
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

function serverLines(server: CatalogueServer, language: Language): string[] {
  const { name, title, version, description, instructions, revisions, lists } = server;
  return [
    spaced(paint("strong", name || CATALOGUE_WORDS.unnamed[language]), version, title !== name && title),
    ...indented(description, 1),
    ...(revisions.length > 0 ? [labelled(CATALOGUE_WORDS.revisions, revisions.join(", "), language)] : []),
    ...(instructions ? [labelled(CATALOGUE_WORDS.instructions, "", language), ...indented(instructions, 1)] : []),
    ...(lists.length === 0 ? [CATALOGUE_WORDS.offersNothing[language]] : []),
  ];
}

function listBlocks(list: CatalogueList, language: Language): string[][] {
  const { kind, items, gap } = list;
  const heading = [
    spaced(paint("strong", headingOfList(list)[language]), items.length > 0 && sizeOfList(list)[language]),
    ...(gap ? [`  ${paint("warning", gap[language])}`] : []),
  ];
  if (kind === "tools" || kind === "prompts") return [heading, ...items.map((item) => itemLines(item, language))];
  const more = items.length - MOST_RESOURCES;
  return [
    [
      ...heading,
      ...items.slice(0, MOST_RESOURCES).flatMap((item) => itemLines(item, language)),
      ...(more > 0 ? indented(say(`…and ${more} more.`, `……还有 ${more} 个。`)[language], 1) : []),
    ],
  ];
}

function itemLines(item: CatalogueItem, language: Language): string[] {
  const { name, title, address, mimeType, description, claims, findings } = item;
  const section = (heading: Text, rows: readonly FieldRow[], required: Text): string[] =>
    rows.length === 0
      ? []
      : [
          `    ${labelled(heading, "", language)}`,
          ...rows.flatMap((row) => fieldLines(row, required[language], language)),
        ];
  const claimed = claims.map((claim) => claim[language]).join(say("; ", "；")[language]);
  return [
    `  ${spaced(paint("strong", name), title !== name && title, address, mimeType)}`,
    ...indented(description, 2),
    ...(claimed ? [`    ${labelled(CATALOGUE_WORDS.claims, claimed, language)}`] : []),
    ...section(CATALOGUE_WORDS.arguments, item.arguments, CATALOGUE_WORDS.required),
    ...section(CATALOGUE_WORDS.results, item.results, CATALOGUE_WORDS.alwaysGiven),
    ...findings.map((finding) => `    ${findingLine(finding, language)}`),
  ];
}

function fieldLines(row: FieldRow, required: string, language: Language): string[] {
  const level = 3 + row.depth;
  if ("remark" in row) return indented(paint("faint", row.remark[language]), level);
  const facts = [row.type, row.isRequired && required, ...row.details.map((detail) => detail[language])];
  return [
    ...indented(spaced(paint("strong", row.name), facts.filter(Boolean).join(" · ")), level),
    ...indented(row.description, level + 2),
  ];
}

function labelled(label: Text, rest: string, language: Language): string {
  return `${paint("faint", say(`${label.en}:`, `${label.zh}：`)[language])}${rest && language === "en" ? " " : ""}${rest}`;
}

function spaced(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("  ");
}

function indented(text: string | undefined, level: number): string[] {
  return text?.split("\n").map((line) => `${"  ".repeat(level)}${line}`.trimEnd()) ?? [];
}
