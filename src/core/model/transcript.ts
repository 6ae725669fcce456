import type { Lines } from "../base/lines";
import { lastAtOrBefore, type Span } from "../base/span";
import type { Text } from "../base/text";
import type { Flaw } from "../syntax/flaw";
import type { Configuration } from "./configuration";
import type { Evidence, Fixture } from "./fixture";
import type { WireMessage } from "./message";

export const EVENT_KINDS = ["start", "exit", "timeout", "cancel", "failure", "stderr", "exception", "gap"] as const;

/** Something that happened to a connection, as opposed to a message on it. */
export interface WireEvent {
  readonly kind: (typeof EVENT_KINDS)[number];
  readonly server?: string;
  readonly at?: number;
  readonly detail?: string;
  readonly span: Span;
  /** The index of the next message. */
  readonly before: number;
}

/** Another program's log format. */
export interface LogFormat {
  readonly name: Text;
  /** How to capture traffic with this program, for a log that holds none. */
  readonly advice?: Text;
}

/** An error that a Markdown code block has on purpose. */
export interface Expectation {
  readonly rule: string;
  /** Where the rule is named. Absent where the error is only allowed, and not demanded. */
  readonly span?: Span;
  readonly block: Span;
}

/** A fixture that stands in a Markdown code block. It governs the messages of that block, and no others. */
export interface FixtureBlock extends Span {
  readonly fixture: Fixture;
  /** As `TransportInfo.elided`, for the fixture's own fields. */
  readonly elided: readonly number[];
}

/** What a text is. It is decided once, in `formats/kind.ts`. */
export type FileKind = "messages" | "log" | "markdown" | "text" | "configuration" | "lesson";

/** Everything that was read from one file, in wire order. */
export interface Transcript {
  readonly text: string;
  readonly lines: Lines;
  readonly kind: FileKind;
  readonly log: LogFormat | undefined;
  /** Where a log is JSON that a program exported. It may hold whole web pages, and several copies of each message. */
  readonly exported: Span | undefined;
  readonly configuration: Configuration | undefined;
  readonly evidence: Evidence;
  /** False for a refused file whose start does not tell. Nothing may then be claimed: see `shownEvidence`. */
  readonly isEvidenceKnown: boolean;
  /** The file's own. For the one that governs a message, see `fixtureFor`. */
  readonly fixture: Fixture;
  /** In the order of the text. */
  readonly fixtureBlocks: readonly FixtureBlock[];
  readonly messages: readonly WireMessage[];
  readonly events: readonly WireEvent[];
  /**
   * Maps a response's index to its request's index, where the file pairs them whatever their ids, as a fixture does.
   */
  readonly pairs: ReadonlyMap<number, number>;
  /** The flaws inside the messages and between them. */
  readonly flaws: readonly Flaw[];
  /** In the order of the text. */
  readonly expectations: readonly Expectation[];
  readonly comments: readonly Span[];
  /** The JSON values at the top level. Empty unless this is a file of messages. */
  readonly values: readonly Span[];
  readonly isExercise: boolean;
  /** Saving the text would overwrite the characters that could not be read. */
  readonly isMisdecoded: boolean;
  /** Whether the text can be edited on the user's behalf: nothing in it is misdecoded or in doubt. */
  readonly isReadable: boolean;
}

/** The index of the fixture block around an offset, or -1. */
export function fixtureBlockAt({ fixtureBlocks }: Transcript, offset: number): number {
  const index = lastAtOrBefore(fixtureBlocks, offset, ({ start }) => start);
  return offset < (fixtureBlocks[index]?.end ?? 0) ? index : -1;
}

export function fixturesIn({ fixture, fixtureBlocks }: Transcript): Fixture[] {
  return [fixture, ...fixtureBlocks.map((block) => block.fixture)];
}
