import { say, sentences, shorten } from "../../../base/text";
import { cite, type CauseWording, type Sign, type Situation } from "../sign";
import { runItYourself } from "./start";

function lastWords(reason: string | undefined, situation: Situation): CauseWording {
  const said = cite(reason);
  const next = sentences(say("Deal with that error first.", "请先解决这个错误。"), runItYourself(situation));
  if (!situation.hasSymptom) {
    const what = say(
      `A program raised ${said}. The text does not show whether that ended the connection.`,
      `有程序抛出了 ${said}。从这段文字看不出连接是否因此中断。`,
    );
    return { what, next, severity: "warning" };
  }
  const when = situation.openMethod && shorten(situation.openMethod);
  const what = when
    ? say(
        `The Server never responded to ${when}, probably because of ${said}.`,
        `Server 一直没有响应 ${when}，原因很可能是 ${said}。`,
      )
    : say(`The connection failed, probably because of ${said}.`, `连接失败了，原因很可能是 ${said}。`);
  return { what, next };
}

/** Errors that only repeat that the connection failed, or that wrap the real one. */
const NO_REASON = String.raw`(?!.{0,60}(?:MCP error|MPC -|[Cc]onnection closed|timed out|TimeoutE|deadline |Client failed to initialize|pipe is being closed|is not connected|TaskGroup|Not connected|EPIPE|Broken pipe|exited|[Tt]ransport (?:is )?closed|Server disconnected|Client closed|activating server))`;
const EXCEPTION = String.raw`(?<![\w.$])(?<reason>[\w.$]{0,120}?(?:Error|Exception)(?: \[\w+\])?: ${NO_REASON}\S.*)`;

/** Whatever else a Server says as it stops. */
export const LAST_WORDS_SIGNS: readonly Sign[] = [
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["Error:", "Error [", "Exception:"],
    pattern: new RegExp(`(?:^[ |]*|stderr\\W+)${EXCEPTION}`),
    isGeneral: true,
    explain: ({ reason }, situation) => lastWords(reason, situation),
  },
  {
    kind: "server-crashed",
    role: "hint",
    cues: ["Error:", "Error [", "Exception:"],
    pattern: new RegExp(EXCEPTION),
    isGeneral: true,
    explain: ({ reason }, situation) => lastWords(reason, situation),
  },
  lineWith(
    [
      "required",
      "not set",
      "must be",
      "issing",
      "denied",
      "not permitted",
      "format error",
      "jarfile",
      "No such file",
      "panic",
      "nknown ",
      "sage:",
    ],
    String.raw`(?:is|are) (?:required|not set)|must be (?:set|provided)|[Mm]issing required|(?:[Pp]ermission|access) denied|not permitted|exec format error|Unable to access jarfile|No such file|panic(?::|ked at)|[Uu]nknown (?:flag|option|command|argument)|\b[Uu]sage: \S`,
  ),
  {
    ...lineWith(
      ["error:", "ERROR:", "atal", "FATAL", "错误："],
      String.raw`(?:\berror|ERROR|[Ff]atal|FATAL): ${NO_REASON}\S|错误：`,
    ),
    isLoose: true,
  },
];

/** Takes the whole line that holds the words, without a logger's prefix. */
function lineWith(cues: readonly string[], words: string): Sign {
  return {
    kind: "server-crashed",
    role: "hint",
    cues,
    pattern: new RegExp(
      String.raw`^${NO_REASON}(?:.{0,160}(?:\] |stderr: ))?(?<reason>(?![\s"'{}]|at ).{0,200}?(?:${words}).*)`,
    ),
    isGeneral: true,
    explain: ({ reason }, situation) => lastWords(reason, situation),
  };
}
