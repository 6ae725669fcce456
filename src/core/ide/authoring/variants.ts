import { without } from "../../base/lists";
import { applyEdits } from "../../base/span";
import { say, type Language } from "../../base/text";
import { read } from "../../formats/read";
import type { Finding } from "../../model/finding";
import type { Rule } from "../../model/rule";
import type { Transcript } from "../../model/transcript";
import { analyse, type Analysis } from "../../present/analysis";
import type { ShownExchange } from "../../present/shown/shown-exchange";
import type { ShownFile } from "../../present/shown/shown-file";
import { removeMember, setField, withExpectation } from "./edits";
import { fixtureFrom } from "./extract";
import { FAULTS, type Change, type Fault } from "./faults";

/** A copy of a fixture that shows what the original does, and one error more. */
export interface Variant {
  readonly fault: Pick<Fault, "name" | "title">;
  readonly change: string;
  /** The rule that the copy breaks. */
  readonly rule: Pick<Rule, "name" | "title">;
  /** The user's own fixture with one edit, so nothing in it is masked. */
  readonly text: string;
}

/** The variants that can be made of one exchange. Each was checked, so a fault that would not show is not among them. */
export function variantsOf(exchange: ShownExchange, file: ShownFile, language: Language): Variant[] {
  file.refuseIfHeldBack();
  const isCopied = isPlainFixture(file);
  const original = analyse(read(isCopied ? withoutExerciseMark(read(file.layout.text)) : fixtureFrom(exchange, file)));
  const target = original.exchanges[isCopied ? exchange.index : 0];
  if (!target) return [];
  return FAULTS.flatMap((fault) => {
    const variants: Variant[] = [];
    for (const change of fault.changes(target, original.transcript)) {
      const variant = attempt(fault, change, original, language);
      if (variant && variants.push(variant) === fault.most) break;
    }
    return variants;
  });
}

/** Bare messages have no place for `expect`, and an edited recording would no longer be a true recording. */
function isPlainFixture({ fixture, layout: { values, evidence } }: ShownFile): boolean {
  return values.length === 1 && fixture.settings.size > 0 && evidence !== "recorded";
}

function withoutExerciseMark(transcript: Transcript): string {
  const mark = transcript.fixture.settings.get("exercise");
  return applyEdits(transcript.text, mark ? removeMember(transcript, mark.keySpan, mark.source.valueSpan()) : []);
}

function attempt(fault: Fault, change: Change, original: Analysis, language: Language): Variant | undefined {
  const text = applyEdits(original.transcript.text, change.edits);
  const [before, after] = [complaintsOf(original), complaintsOf(analyse(read(text)))];
  const nameOf = ({ rule }: Finding): string => rule.name;
  const [error, ...others] = without(after, before.map(nameOf), nameOf);
  if (error?.severity !== "error" || others.length > 0 || after.length !== before.length + 1) return undefined;
  if (fault.rule ? error.rule.name !== fault.rule : error.rule.check !== "structure") return undefined;
  return {
    fault: { name: fault.name, title: fault.title },
    change: change.summary,
    rule: { name: error.rule.name, title: error.rule.title },
    text: withExpectation(retitled(text, fault, language)),
  };
}

function complaintsOf({ findings }: Analysis): Finding[] {
  return findings.filter(({ severity }) => severity !== "info");
}

/** The original's title may say that everything is right, so the variant needs its own. */
function retitled(text: string, fault: Fault, language: Language): string {
  const transcript = read(text);
  const { title } = transcript.fixture;
  if (title === undefined) return text;
  const longer = say(`${title} (variant: ${fault.title.en.toLowerCase()})`, `${title}（变式：${fault.title.zh}）`);
  return applyEdits(text, [setField(transcript, "title", longer[language])]);
}
