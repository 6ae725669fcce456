import { asString } from "../base/json";
import { describeRefusal } from "../base/limit-words";
import type { Text } from "../base/text";
import type { Evidence } from "../model/fixture";
import type { FileKind, Transcript } from "../model/transcript";
import { isOutsized } from "../syntax/flaw";
import { shownEvidence } from "./evidence";
import { configurationFactsOf, type ConfigurationFacts } from "./shown/configuration";
import { shownFixtureOf } from "./shown/shown-fixture";

/** What can be said of a file without checking it. */
export interface Facts {
  readonly kind: FileKind;
  readonly configuration?: ConfigurationFacts;
  /** Absent for a refused file whose start does not tell. */
  readonly evidence?: Evidence;
  readonly title?: string;

  /** The granted scopes: empty for `none`, undefined where the file does not say. */
  readonly permission?: readonly string[];
  /** For a recording, the name of the fixture that was sent. */
  readonly sentFixture?: string;
  /** It is the recording of a probe that read every list. */
  readonly isFinishedProbe: boolean;
  readonly messageCount: number;
  readonly hasRequest: boolean;
  readonly firstMethod?: string;
  readonly isExercise: boolean;
  /** Nothing in it is misdecoded or in doubt, so it can be edited on the user's behalf. */
  readonly isReadable: boolean;
  /** Saving the text would overwrite the characters that could not be read. */
  readonly isMisdecoded: boolean;
  /** Why it was not read at all, if it is past a limit. */
  readonly refusal?: Text;
  readonly hasRepeatedKeys: boolean;
}

export function factsOf(transcript: Transcript): Facts {
  const { kind, messages, flaws, isExercise, isReadable, isMisdecoded } = transcript;
  const { title, permission, recording } = shownFixtureOf(transcript);
  return {
    kind,
    configuration: configurationFactsOf(transcript),
    evidence: shownEvidence(transcript),
    title,
    permission,
    sentFixture: asString(recording?.fixture),
    isFinishedProbe: recording?.revisions !== undefined,
    messageCount: messages.length,
    hasRequest: messages.some(({ kind }) => kind === "request"),
    firstMethod: messages[0]?.method,
    isExercise,
    isReadable: isReadable && !flaws.some(isOutsized),
    isMisdecoded,
    refusal: refusalOf(transcript),
    hasRepeatedKeys: flaws.some(({ kind }) => kind === "repeated-key"),
  };
}

export function refusalOf({ flaws }: Transcript): Text | undefined {
  const flaw = flaws.find((each) => each.kind === "refused");
  return flaw && describeRefusal(flaw.reason, flaw.limits);
}
