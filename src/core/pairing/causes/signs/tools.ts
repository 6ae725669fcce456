import { say, sentences } from "../../../base/text";
import { cite, type CauseWording, type Sign } from "../sign";

const FIND_THE_TOOL = say(
  "Check the Server's tools/list response here, or switch Servers off one by one, to find the tool.",
  "要找出是哪个工具，可以用本工具检查 Server 的 tools/list 响应，或者逐个停用 Server。",
);

/** An error that gives the tool's name, and not only its number. */
const NAMES_THE_TOOL = /(?:function|[Tt]ool) ['"`]|Tool \S+ has|because \S+ functionDecl/;
/** A tool's place in a request to a model: `tools[3].function.`, `tools.3.custom.` or `tools.3.member.toolSpec.`. */
const PLACE = String.raw`tools[.[][\w.[\]]{0,80}`;

/** The complaint, without the rest of the JSON that it stands in. */
function complaint(reason: string | undefined): string {
  return cite(reason?.replace(/\\*"(?:\}|, *\\*"\w+\\*":).*/, ""));
}

function anyOf(...phrases: string[]): RegExp {
  return new RegExp(`(?<reason>(?:${phrases.join("|")}).*)`);
}

function schemaRefused(reason: string | undefined): CauseWording {
  const said = complaint(reason);
  return {
    what: say(
      `The Host or its model refuses a tool's inputSchema, which MCP itself may allow: ${said}.`,
      `Host 或它使用的模型拒绝了某个工具的 inputSchema（MCP 本身可能是允许的）：${said}。`,
    ),
    next: sentences(
      say("Simplify that schema, or switch the tool off.", "请简化这个 schema，或停用该工具。"),
      !NAMES_THE_TOOL.test(said) && FIND_THE_TOOL,
    ),
  };
}

/** A Host or a model's API will not take a tool. */
export const TOOL_SIGNS: readonly Sign[] = [
  {
    kind: "tool-refused",
    role: "fault",
    cues: ["name", "Name", "名称", "名稱"],
    pattern: anyOf(
      String.raw`(?:(?:Invalid|Value '[^']{1,200}' at) \\?'(?:toolConfig\.)?)?${PLACE}name\\?['"\x60]?:? .{0,60}?(?:pattern|too long|at most|constraint|length|must )`,
      String.raw`Invalid function name`,
      String.raw`\b(?:[Tt]ool|[Ff]unction)[ _.]?[Nn]ames?\b.{0,120}?(?:too long|exceeds? (?:the )?(?:\d|max)|(?:must|not) match|(?:must|can|may) (?:only )?(?:contain|start)|invalid characters)`,
      String.raw`(?:\b\w{1,30} ){0,6}name[^"\n]{0,100}exceeds 6\d characters`,
      String.raw`(?:工具|函数)名[称稱]?.{0,6}(?:[过過太][长長]|不合法|超[过出])`,
    ),
    explain: ({ reason }) => ({
      what: say(
        `The Host or its model refuses a tool's name, which MCP itself may allow: ${complaint(reason)}.`,
        `Host 或它使用的模型拒绝了某个工具的名称（MCP 本身可能是允许的）：${complaint(reason)}。`,
      ),
      next: say(
        "Use only letters, digits, _ and - in the name, and keep it short: many Hosts put the Server's name in front, and allow about 64 characters in all.",
        "名称里请只用字母、数字、_ 和 -，并尽量简短：很多 Host 会在前面加上 Server 的名称，总共只允许 64 个字符左右。",
      ),
    }),
  },
  {
    kind: "tool-refused",
    role: "fault",
    cues: ["chema", "function_declarations", "must have items", "invalid JSON", "Failed to validate tool", "#/"],
    pattern: anyOf(
      String.raw`${PLACE}input_?[Ss]chema[\w.]*'?(?:: | is invalid| failed| must)`,
      String.raw`function_declarations\[\d+\]`,
      String.raw`[Ii]nvalid (?:JSON |input ?)?[Ss]chema (?:for|in|of) (?:function|tool)\b`,
      String.raw`(?:\d+ tools? ha(?:ve|s)|[Tt]ool \S+ has) (?:an )?(?:invalid|unsupported) (?:JSON |input ?)?(?:[Ss]chema|parameters)`,
      String.raw`(?:Error resolving|(?:can't|[Cc]annot|[Ff]ailed to|[Cc]ould not) resolve|[Uu]nresolv\w+) (?:schema )?(?:reference|\$ref).{0,4}#/(?:\$defs|definitions|properties)/`,
      String.raw`Failed to validate tool |tool parameters array type must have items`,
      String.raw`Skipping tool '[^']+' from MCP server.{0,100}its parameter schema`,
    ),
    explain: ({ reason }) => schemaRefused(reason),
  },
  {
    kind: "tool-refused",
    role: "fault",
    cues: ["Unable to submit request", "function.parameters", "].parameters", '"parameters"'],
    pattern:
      /(?<reason>Unable to submit request because [^"]{0,200}(?:schema|[Ff]unction)[^"]*|(?<=[Ii]nvalid.{0,200})tools(?:\[\d+\]|\.\d+)?\.(?:function\.)?parameters[^"]*|tools\.function\.parameters is not[^"]*|"path": ?\[[^\]]{0,20}"function", ?"parameters"[^\]]*\])/,
    explain: ({ reason }) => schemaRefused(reason),
  },
  {
    kind: "tool-refused",
    role: "fault",
    cues: ["128 tools", "oo many tools", "array too long", "names must be unique"],
    pattern:
      /(?<reason>(?:not have|[Mm]ore than|exceeds?|limit of|[Mm]aximum of)[\w ]{0,20} 128 tools|'tools': array too long[^"\n]{0,120}|[Tt]oo many tools[^"\n]{0,120}|Tool names must be unique)/,
    explain: ({ reason }) => ({
      what: say(
        `The Host or its model refuses the list of tools: ${cite(reason)}.`,
        `Host 或它使用的模型拒绝了这份工具清单：${cite(reason)}。`,
      ),
      next: say("Switch off the Servers or tools that you do not need.", "请停用不需要的 Server 或工具。"),
    }),
  },
  {
    kind: "tool-refused",
    role: "fault",
    cues: ["Request contains an invalid"],
    pattern: /Request contains an invalid argument/,
    explain: () => ({
      what: say(
        "Gemini refused the request, and does not say why. If this began when you added a Server, a tool's inputSchema is the usual reason.",
        "Gemini 拒绝了请求，但没有说明原因。如果是在添加某个 Server 之后才出现的，通常是因为某个工具的 inputSchema。",
      ),
      next: FIND_THE_TOOL,
      severity: "warning",
    }),
  },
];
