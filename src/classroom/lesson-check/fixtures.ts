import { ruleNamed, type FindingView } from "../../core";
import { asObject, asString, valueAt } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { overlaps } from "../../core/base/span";
import { quote, say } from "../../core/base/text";
import type { Step } from "../lesson/format";
import { select } from "../lesson/marks";
import { pathsIn } from "../lesson/values";
import type { BuiltFile } from "./built-file";
import { hidden, likelyMistake, valueToken, type LessonFault } from "./fault";
import { isPrediction, predictedIn } from "./predictions";
import { mentions } from "./wording";

/** These are about what is written beside the messages, which no lesson teaches. */
const NEVER_MEANT = ["fixture-key-misspelt", "fixture-invalid", "no-messages"];

/** The checker's own finding, at the place in the lesson that caused it. */
export function faultOf(finding: FindingView, built: BuiltFile): LessonFault {
  const { rule, severity, message, span } = finding;
  return { ...built.tokenOf(span), rule, severity, message };
}

/** Mistakes that a fixture cannot have on purpose. */
export function settingFaults(built: BuiltFile): LessonFault[] {
  const own = built.complaints.filter(({ rule }) => NEVER_MEANT.includes(rule));
  // A lesson with a misspelt key teaches something else than it means to, so the warning is an error here.
  return own.map((finding) => ({ ...faultOf(finding, built), severity: "error" }));
}

export function labelFaults({ values, originOf }: BuiltFile): LessonFault[] {
  const label = asString(values.labelArgument);
  const names = [...pathsIn(values).values()]
    .filter((path) => path.at(-1) === "arguments" || (path.at(-1) === "properties" && path.at(-2) === "inputSchema"))
    .flatMap((path) => Object.keys(asObject(valueAt(values, path)) ?? {}));
  if (label === undefined || names.includes(label)) return [];
  const message = say(
    `No call has an argument named ${quote(label)}, so the document label is never checked.`,
    `没有哪次调用带有名为 ${quote(label)} 的参数，所以文档标签永远不会被检查。`,
  );
  return [likelyMistake(valueToken(...originOf(["labelArgument"])), message, didYouMean(nearMiss(label, names)))];
}

/** The complaints about a step's finished file that the step neither has the student mark nor speaks of. */
export function untaught(step: Step, start: BuiltFile, solved: BuiltFile): FindingView[] {
  const roles = (step.questions ?? []).flatMap((question) => (question.kind === "mark" ? question.roles : []));
  const marked = roles
    .flatMap(({ answer, wrong = [] }) => [...answer, ...wrong.flatMap(({ at }) => at)])
    .flatMap((selector) => select(selector, start.places))
    .flatMap(({ path }) => solved.places.named(path)?.span ?? []);
  return solved.complaints.filter(
    (finding) =>
      // A denied call is good traffic, and a conversation may hold one for a later step.
      finding.rule !== "permission-denied" &&
      !mentions(step, finding.rule) &&
      ![finding, ...finding.related].some(({ span }) => marked.some((place) => overlaps(place, span))),
  );
}

/** An error that a step brings in, and that fails none of the checks of the request to predict. */
export function hiddenError(finding: FindingView, step: Step, solved: BuiltFile): LessonFault[] {
  const { exercise = {} } = step;
  const exchange = isPrediction(exercise) ? predictedIn(solved, exercise) : undefined;
  const check = ruleNamed(finding.rule)?.check;
  const isPredicted =
    check && exchange !== undefined && solved.file.message(finding.about ?? -1)?.exchange === exchange;
  if (finding.severity !== "error" || isPredicted) return [];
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
