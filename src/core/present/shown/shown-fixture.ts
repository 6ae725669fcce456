import { tryParse } from "../../base/json";
import { memoize } from "../../base/memoize";
import { fixtureOf } from "../../formats/own/fixture";
import { FIXTURE_KEYS, MESSAGE_SETTINGS, type Fixture, type Setting } from "../../model/fixture";
import type { Transcript } from "../../model/transcript";
import { secretIndexOf } from "./secret-index";

/** What a file says beside its messages, masked. Only known keys have values, since another may hold a denied body. */
export function shownFixtureOf(transcript: Transcript, fixture: Fixture = transcript.fixture): Fixture {
  return shownFixturesOf(transcript)(fixture);
}

const shownFixturesOf = memoize((transcript: Transcript) => memoize((fixture: Fixture) => masked(fixture, transcript)));

function masked(fixture: Fixture, transcript: Transcript): Fixture {
  const settings = [...fixture.settings].map(([key, setting]): [string, Setting] => {
    const isShown = FIXTURE_KEYS.has(key) && !MESSAGE_SETTINGS.has(key);
    return [
      key,
      { ...setting, value: isShown ? tryParse(secretIndexOf(transcript).mask(setting.source.textAt())) : undefined },
    ];
  });
  return fixtureOf(new Map(settings));
}
