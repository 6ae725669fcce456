import { mayHoldMcp } from "../../base/file-kinds";
import { isObject, type JsonObject, type Path } from "../../base/json";
import { findMessages, type SearchResult } from "../text/find-messages";
import type { FoundMessage } from "../text/printed-message";
import { TranscriptBuilder } from "../transcript-builder";
import { codeBlocksIn, type CodeBlock } from "./code-blocks";
import { ExamplePairer } from "./example-pairer";
import { addFixture, readFixture, type FixtureReading } from "./fixture-block";
import { isVendorMessage, namesMcpMethod, showsMcp } from "./mcp-evidence";
import { expectationsOf, isIgnored } from "./remarks";
import { messagesLackingQuotes } from "./typed-block";

interface BlockReading extends SearchResult {
  readonly block: CodeBlock;
  readonly fixture?: FixtureReading;
}

/** Languages of data and of terminals. In any other, what looks like a message is part of a program. */
const DATA_LANGUAGE =
  /^(?:|.*json.*|mcp.*|te?xt|plain.*|log|console|terminal|output|(?:ba|z|power)?sh(?:ell)?(?:-?session)?|curl|http|sse)$/;

/** Reads the examples in the code blocks of a page that shows MCP. Any other page holds nothing. */
export function readMarkdown(text: string): TranscriptBuilder {
  const transcript = new TranscriptBuilder(text, "markdown");
  if (!mayHoldMcp(text)) return transcript;
  const blocks = codeBlocksIn(text)
    .filter((block) => holdsData(block, text) && !isIgnored(block, text))
    .map((block) => readBlock(block, text));
  const isAboutMcp = /\bMCP\b|Model ?Context ?Protocol/i.test(text);
  const isMcp = ({ block, fixture, messages, unread }: BlockReading): boolean =>
    fixture !== undefined ||
    messages.some((message) => showsMcp(message, isAboutMcp)) ||
    (unread.length > 0 && namesMcpMethod(text.slice(block.start, block.end)));
  if (!blocks.some(isMcp)) return transcript;

  const examples = new ExamplePairer(transcript);
  for (const { block, fixture, messages, unread } of blocks) {
    const expectations = expectationsOf(block, text);
    if (fixture) examples.follow(addFixture(transcript, block, fixture));
    examples.addBlock(
      messages.map((message) => asDrawn(message, text)),
      expectations.length > 0,
    );
    for (const flaw of unread) transcript.flaws.push(flaw);
    for (const expectation of expectations) transcript.expectations.push(expectation);
  }
  return transcript;
}

function readBlock(block: CodeBlock, text: string): BlockReading {
  const { messages, unread } = findMessages({ text, start: block.start, end: block.end }, "person");
  const fixture = readFixture(block, text, messages);
  if (fixture) return { block, fixture, messages: [], unread: [] };
  // In a program, a word without quotes is a variable.
  const mayLackQuotes = /json|^$/.test(block.language) && (unread.length > 0 || messages.some(({ elided }) => elided));
  const typed = mayLackQuotes ? messagesLackingQuotes(block, text) : undefined;
  if (typed) return { block, messages: typed, unread: [] };
  return { block, messages: messages.filter((message) => !isVendorMessage(message)), unread };
}

function holdsData({ language, start, end }: CodeBlock, text: string): boolean {
  // Many authors name JavaScript so that the comments in their JSON are coloured.
  return DATA_LANGUAGE.test(language) || /^(?:\s*\/\/.*\n)*\s*\{/.test(text.slice(start, Math.min(end, start + 500)));
}

/** A drawing has little room, so a message in its frame may leave fields out without saying so. */
function asDrawn(found: FoundMessage, text: string): FoundMessage {
  const { value, source, elided = [] } = found;
  const { start } = source.extent;
  if (!/[│┃║][^\n]*$/.test(text.slice(Math.max(0, start - 200), start))) return found;
  const objectsIn = (object: JsonObject, path: Path): number[] => [
    source.keySpan(path).start,
    source.valueSpan(path).start,
    ...Object.entries(object).flatMap(([key, member]) => (isObject(member) ? objectsIn(member, [...path, key]) : [])),
  ];
  return { ...found, elided: [...objectsIn(value, []).reverse(), ...elided] };
}
