import { ruleNamed, type FindingView } from "../../core";
import { overlaps } from "../../core/base/span";
import { say } from "../../core/base/text";
import type { Step } from "../lesson/format";
import { select } from "../lesson/marks";
import { ORPHAN, type BuiltFile } from "./built-file";
import { hidden, type LessonFault } from "./fault";
import { mentions } from "./wording";

/** These are about what is written beside the messages, which no lesson teaches. */
const NEVER_MEANT = ["fixture-key-misspelt", "fixture-invalid", "no-messages"];

/** The checker's own finding, at the place in the lesson that caused it. */
export function faultOf(finding: FindingView, built: BuiltFile): LessonFault {
  const { rule, severity, message, span } = finding;
  return { ...built.tokenOf(span), rule, severity, message };
}

/** Mistakes that a fixture cannot have on purpose. */
export function neverMeantFaults(built: BuiltFile): LessonFault[] {
  const own = built.complaints.filter(({ rule }) => NEVER_MEANT.includes(rule));
  // A lesson with a misspelt key teaches something else than it means to, so the warning is an error here.
  return own.map((finding) => ({ ...faultOf(finding, built), severity: "error" }));
}

/** The complaints about a step's finished file that the step neither has the student mark nor speaks of. */
export function untaught(step: Step, start: BuiltFile, solved: BuiltFile): FindingView[] {
  const roles = (step.questions ?? []).flatMap((question) => (question.kind === "mark" ? question.roles : []));
  const marked = roles
    .flatMap(({ answer, wrong = [] }) => [...answer, ...wrong.flatMap(({ at }) => at)])
    .flatMap((selector) => select(selector, start.places))
    .flatMap(({ path }) => solved.places.named(path)?.span ?? []);
  const rules = [...new Set(solved.complaints.map(({ rule }) => rule))];
  const mentioned = new Set(rules.filter((rule) => mentions(step, rule)));
  return solved.complaints.filter(
    (finding) =>
      // A denied call is good traffic, and a conversation may hold one for a later step.
      finding.rule !== "permission-denied" &&
      !mentioned.has(finding.rule) &&
      ![finding, ...finding.related].some(({ span }) => marked.some((place) => overlaps(place, span))),
  );
}

/** An error that a step brings in, and that fails none of the checks of the request to predict. */
export function hiddenError(
  finding: FindingView,
  step: Step,
  solved: BuiltFile,
  exchange: number | undefined,
): LessonFault[] {
  const check = ruleNamed(finding.rule)?.check;
  const isPredicted =
    check && exchange !== undefined && solved.file.message(finding.about ?? -1)?.exchange === exchange;
  if ((finding.severity !== "error" && finding.rule !== ORPHAN) || isPredicted) return [];
  return [
    hidden(
      solved.tokenOf(finding.span),
      say(
        `The step "${step.id}" passes over an error (${finding.rule}):`,
        `步骤 "${step.id}" 没有涉及文件里的这个错误（${finding.rule}）：`,
      ),
      finding.message,
    ),
  ];
}
