/** The keys of a fixture. Recovery uses them to tell where a damaged message ends; `model/fixture.ts` describes them. */
export const FIXTURE_KEY_NAMES = [
  "title",
  "task",
  "permission",
  "request",
  "response",
  "messages",
  "tools",
  "labelArgument",
  "protocolVersion",
  "evidence",
  "expect",
  "varies",
  "exercise",
  "recording",
] as const;

export type FixtureKeyName = (typeof FIXTURE_KEY_NAMES)[number];

export const FIXTURE_KEY_SET: ReadonlySet<string> = new Set(FIXTURE_KEY_NAMES);
