import { asArray, asObject, asString, isObject, type Json, type Path } from "../base/json";
import { memoize } from "../base/memoize";
import { didYouMean, nearMiss } from "../base/near-miss";
import { holdsLiteralSecret } from "../base/secrets/literal";
import { insertion } from "../base/span";
import { quote, say, sentences, shorten, type Text } from "../base/text";
import type { RuleContext, RuleFamily } from "../lint/family";
import { hostInSentence, hostSource, NOTHING_STARTED, serverExamples } from "../lint/hosts";
import { atValue } from "../lint/place";
import { replaceWith } from "../lint/quick-fixes";
import { VARIABLE, type HostName, type ServerEntry, type ServerList } from "../model/configuration";
import type { QuickFix } from "../model/finding";
import { JSON_STANDARD, type Rule } from "../model/rule";
import type { JsonSource } from "../syntax/source-map";

const withEnv = (members: string): string => `"command": "notes-server", "env": { ${members} }`;

const wrongValueType: Rule = {
  name: "configuration-value-type",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A setting of the wrong type", "设置的值类型不对"),
  why: say(
    "A program's arguments and environment are all text. Claude Code and Claude Desktop refuse an entry with anything else there. VS Code also takes numbers and null in env.",
    "程序的参数和环境变量都是文字。写成别的类型，Claude Code 和 Claude Desktop 会拒收这个 Server。VS Code 的 env 里还可以写数字和 null。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say("Put the value in quotes, and the arguments in square brackets.", "给值加上引号；参数要放在方括号里。"),
  examples: serverExamples(".mcp.json", withEnv('"PORT": 8080'), withEnv('"PORT": "8080"')),
};

const unescapedPath: Rule = {
  name: "configuration-path-unescaped",
  severity: "error",
  source: JSON_STANDARD,
  title: say("A Windows path with single backslashes", "Windows 路径里的反斜杠只写了一个"),
  why: say(
    "In JSON, \\t is a tab and \\n is a line break. The file is still valid, but every Host gets a different path from the one that you see.",
    "在 JSON 里，\\t 是制表符，\\n 是换行。文件仍然合法，但任何 Host 读到的路径都和你看到的不一样。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say("Write each backslash twice, or use / instead.", "把每个反斜杠写成两个，或者改用 / 。"),
  examples: serverExamples(".mcp.json", '"command": "C:\\tools\\notes.exe"', '"command": "C:\\\\tools\\\\notes.exe"'),
};

const foreignVariable: Rule = {
  name: "configuration-variable-foreign",
  severity: "warning",
  source: hostSource("Claude Code"),
  title: say("A variable in another Host's form", "变量用了别的 Host 的写法"),
  why: say(
    "Claude Code fills in ${NAME}, while VS Code and Cursor fill in ${env:NAME}. A form that the Host does not know is not filled in.",
    "Claude Code 替换的是 ${NAME}，VS Code 和 Cursor 替换的是 ${env:NAME}。Host 不认识的写法不会被替换。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say("Use this Host's form, or write the value itself.", "改用这个 Host 的写法，或者直接写出它的值。"),
  examples: serverExamples(".mcp.json", withEnv('"REGION": "${env:REGION}"'), withEnv('"REGION": "${REGION}"')),
};

const undeclaredInput: Rule = {
  name: "configuration-input-undeclared",
  severity: "error",
  source: hostSource("VS Code"),
  title: say("An input that is not declared", "用到了没有声明的 input"),
  why: say(
    'VS Code asks for the value of ${input:id} as the entry under "inputs" tells it to. With no such entry, the Server fails to start.',
    'VS Code 按 "inputs" 里的声明来询问 ${input:id} 的值。找不到声明，Server 就启动不了。',
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    'Add an input with this id under "inputs", or correct the id.',
    '在 "inputs" 里加上这个 id 的声明，或者把 id 改对。',
  ),
  examples: serverExamples(
    ".vscode/mcp.json",
    withEnv('"REGION": "${input:region}"'),
    withEnv('"REGION": "${env:REGION}"'),
  ),
};

const literalSecret: Rule = {
  name: "configuration-literal-secret",
  severity: "info",
  source: hostSource("VS Code"),
  title: say("A secret written into a project's file", "机密直接写在了项目文件里"),
  why: say(
    "No Host reports an error for this. But a project's configuration is usually committed or handed in, and then others can use the secret.",
    "Host 不会因此报错。但项目里的配置通常会被提交或上交，别人就能拿这个机密去用。",
  ),
  doesNotProve: say(
    "This is judged only by how the value looks. Whether it is a real secret, and whether the file is shared, cannot be seen here.",
    "这只是根据值的样子判断的。它是不是真的机密、文件有没有给过别人，这里都看不出来。",
  ),
  next: say(
    "Keep it in an environment variable. If the file has been shared, have the secret replaced.",
    "把它放进环境变量。如果文件已经给过别人，请更换这个机密。",
  ),
  examples: serverExamples(".mcp.json", withEnv('"API_KEY": "k3Jd8sL2pQ9xW4"'), withEnv('"API_KEY": "${API_KEY}"')),
};

export const configurationValuesFamily: RuleFamily = {
  name: "configuration-values",
  title: say("Configurations: values and variables", "配置：值与变量"),
  layer: "text",
  rules: [wrongValueType, unescapedPath, foreignVariable, undeclaredInput, literalSecret],
  checkFile({ transcript: { configuration } }, context) {
    for (const list of configuration?.lists ?? []) {
      checkEntriesAreObjects(list, context);
      for (const entry of list.entries) {
        const settings = settingsOf(entry);
        checkTypes(entry, settings, list.host, context);
        for (const setting of settings) {
          checkPath(setting, context);
          checkVariables(setting, entry, list, context);
          if (configuration?.isInProject) checkSecret(setting, list.host, context);
        }
      }
    }
  },
};

/** A value of an entry that should be a string. */
interface Setting {
  /** The entry's member that holds it, such as `env`. */
  readonly member: string;
  /** What may tell of its meaning: its key, or the argument before it. */
  readonly name: string;
  readonly value: Json | undefined;
  readonly source: JsonSource;
}

function settingsOf({ value: entry, source }: ServerEntry): Setting[] {
  const settings: Setting[] = [];
  const add = (path: Path, name: string, value: Json | undefined): void =>
    void settings.push({ member: String(path[0]), name, value, source: source.child(...path) });
  for (const key of ["type", "command", "url", "cwd"]) if (key in entry) add([key], key, entry[key]);
  asArray(entry.args)?.forEach((value, index, all) => {
    const before = all[index - 1];
    add(["args", index], typeof before === "string" && /^--[\w-]+$/.test(before) ? before : "", value);
  });
  for (const member of ["env", "headers"])
    for (const [key, value] of Object.entries(asObject(entry[member]) ?? {})) add([member, key], key, value);
  return settings;
}

function placeInWords({ member, name }: Setting): Text {
  if (member === "args") return say('an item of "args"', '"args" 里的这一项');
  return member === name
    ? say(quote(name), `${quote(name)} 的值`)
    : say(`${quote(name)} in "${member}"`, `"${member}" 里 ${quote(name)} 的值`);
}

const STRING = say("a string, in quotes", "带引号的字符串");
const OBJECT = say("an object, in { }", "用 { } 括起来的对象");
const LIST = say("a list of strings, in [ ]", "用 [ ] 括起来的字符串列表");

function reportType(
  source: JsonSource,
  place: Text,
  wanted: Text,
  host: HostName | undefined,
  context: RuleContext,
  quickFix?: QuickFix,
): void {
  const isKnownToRefuse = host === "Claude Code" || host === "Claude Desktop";
  const who = isKnownToRefuse || host === "VS Code" ? host : "Claude Code";
  context.report({
    rule: wrongValueType,
    at: atValue(source),
    severity: isKnownToRefuse ? "error" : "warning",
    message: sentences(
      say(`${who} wants ${place.en} to be ${wanted.en}.`, `${who} 要求 ${place.zh}是${wanted.zh}。`),
      host && host !== who && say(`${host} may want the same.`, `${host} 可能也有同样的要求。`),
    ),
    quickFix,
  });
}

function checkEntriesAreObjects({ path, value, source, host }: ServerList, context: RuleContext): void {
  if (path.length === 0 || !host) return;
  for (const [name, entry] of Object.entries(asObject(value) ?? {})) {
    const place = say(`the Server ${quote(name)}`, `${quote(name)} 这个 Server 的设置`);
    if (!isObject(entry)) reportType(source.child(name), place, OBJECT, host, context);
  }
}

function checkTypes(
  { value: entry, source }: ServerEntry,
  settings: readonly Setting[],
  host: HostName | undefined,
  context: RuleContext,
): void {
  for (const key of ["args", "env", "headers"]) {
    const isRight = key === "args" ? Array.isArray(entry[key]) : isObject(entry[key]);
    if (key in entry && !isRight)
      reportType(source.child(key), say(`"${key}"`, `"${key}" 的值`), key === "args" ? LIST : OBJECT, host, context);
  }
  for (const setting of settings) {
    const { member, value } = setting;
    if (typeof value === "string" || mayAccept(host, member, value)) continue;
    const span = typeof value === "object" ? undefined : setting.source.valueSpan();
    const quickFix = span && {
      title: say("Put the value in quotes", "给这个值加上引号"),
      edits: [span.start, span.end].map((offset) => insertion(offset, '"')),
    };
    reportType(setting.source, placeInWords(setting), STRING, host, context, quickFix);
  }
}

function mayAccept(host: HostName | undefined, member: string, value: Json | undefined): boolean {
  if (member === "env") return (!host || host === "VS Code") && (typeof value === "number" || value === null);
  // Claude Code does not read `cwd`, and some Hosts take a list or an object as the command.
  return member === "cwd" || (!host && member === "command");
}

const SPOILED_PATH = /^(?:[\w-]+=)?[A-Za-z]:(?:[\\/]\P{Cc}*)?\p{Cc}/u;

function checkPath({ value, source }: Setting, context: RuleContext): void {
  if (typeof value !== "string" || !SPOILED_PATH.test(value)) return;
  const span = source.valueSpan();
  const escapes = [...context.transcript.text.slice(span.start, span.end).matchAll(/\\./g)];
  context.report({
    rule: unescapedPath,
    at: span,
    message: say(
      "A single backslash and the letter after it become one invisible character, so every Host gets the wrong path. Write each backslash twice.",
      "单个反斜杠和它后面的字母会合成一个看不见的字符，所以任何 Host 读到的路径都是错的。每个反斜杠都要写成两个。",
    ),
    quickFix: {
      title: say("Double the backslashes", "把反斜杠写成两个"),
      edits: escapes
        .filter(([escape]) => /[bfnrt]/.test(escape))
        .map(({ index }) => insertion(span.start + index, "\\")),
    },
  });
}

const EDITOR_VARIABLE = /^(?:workspace(?:Folder|Root)(?:Basename)?|userHome|pathSeparator)$/;

const inputIdsOf = memoize(({ inputs }: ServerList) => new Set(inputs.flatMap(({ id }) => asString(id) ?? [])));

function checkVariables(
  { member, value, source }: Setting,
  { command = "" }: ServerEntry,
  list: ServerList,
  context: RuleContext,
): void {
  if (typeof value !== "string" || !value.includes("${")) return;
  const { host, path } = list;
  const inputs = inputIdsOf(list);
  // A script or a bridge program may fill in an argument's variables by itself.
  const isPowerShell = member === "args" && /powershell|pwsh/i.test(command);
  const { start, end } = source.valueSpan();
  for (const { 0: whole, 1: prefix, 2: name = "", index } of context.transcript.text
    .slice(start, end)
    .matchAll(VARIABLE)) {
    const at = { start: start + index, end: start + index + whole.length };
    const written = shorten(whole);
    const reportForeign = (meant?: string): void =>
      context.report({
        rule: foreignVariable,
        at,
        message: sentences(
          say(
            `${host ?? ""} does not fill in ${written}, which is another Host's form.`,
            `${written} 是别的 Host 的写法，${host ?? ""} 不会替换它。`,
          ),
          meant !== undefined && say(`Write ${shorten(meant)}.`, `请写成 ${shorten(meant)}。`),
        ),
        quickFix: meant === undefined ? undefined : replaceWith(at, meant),
      });

    if (host === "Claude Code") {
      if (prefix === "env" && !isPowerShell) reportForeign(`\${${name}}`);
      else if (prefix === "input" || EDITOR_VARIABLE.test(name)) reportForeign();
    } else if (host === "VS Code" && !prefix && member !== "args" && /^[A-Z][A-Z\d_]*$/.test(name)) {
      reportForeign(`\${env:${name}}`);
    } else if (
      prefix === "input" &&
      (host === "VS Code" || (host !== "Cursor" && path.at(-1) === "servers")) &&
      !inputs.has(name)
    ) {
      const who = hostInSentence(host);
      context.report({
        rule: undeclaredInput,
        at,
        severity: host === "VS Code" ? "error" : "warning",
        cause: name,
        message: sentences(
          say(
            `${who.en} cannot ask for ${quote(name)}, because nothing under "inputs" has that id.`,
            `"inputs" 里没有 id 为 ${quote(name)} 的声明，${who.zh} 无法询问它的值。`,
          ),
          didYouMean(nearMiss(name, inputs)),
        ),
      });
    }
  }
}

function checkSecret(setting: Setting, host: HostName | undefined, context: RuleContext): void {
  const { name, value, source } = setting;
  if (typeof value !== "string" || !holdsLiteralSecret(name, value)) return;
  const place = placeInWords(setting);
  const variable = host === "Claude Code" || host === "Copilot CLI" ? "${NAME}" : "${env:NAME}";
  context.report({
    rule: literalSecret,
    at: atValue(source),
    message: say(
      `A secret seems to be written out as ${place.en}. Anyone who gets this file can use it, so write a variable such as ${variable} instead.`,
      `${place.zh}看起来含有机密，拿到这个文件的人都能使用它。建议改成 ${variable} 这样的变量。`,
    ),
  });
}
