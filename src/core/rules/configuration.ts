import { isObject, isPath, pathName } from "../base/json";
import { quote, say, sentences, type Text } from "../base/text";
import type { RuleContext, RuleFamily } from "../lint/family";
import { hostSource, NOTHING_STARTED, serverExamples } from "../lint/hosts";
import { atKey } from "../lint/place";
import { removeComma, replaceWith } from "../lint/quick-fixes";
import { NO_LAST_COMMA } from "../lint/shared-wording";
import { WRAPPERS, type Configuration, type HostName, type ServerList } from "../model/configuration";
import { JSON_STANDARD, type Rule, type Severity } from "../model/rule";

const COMMAND = '"command": "notes-server"';

const wrongWrapper: Rule = {
  name: "configuration-wrapper",
  severity: "error",
  source: hostSource("Cursor"),
  title: say("The Servers are not where the Host looks", "Server 没有写在 Host 查找的位置"),
  why: say(
    'VS Code and Visual Studio look under "servers". Cursor, Claude Code, Claude Desktop and Copilot CLI look under "mcpServers". Servers under another key are not loaded.',
    'VS Code 和 Visual Studio 到 "servers" 下面找；Cursor、Claude Code、Claude Desktop 和 Copilot CLI 到 "mcpServers" 下面找。写在别处的 Server 不会被加载。',
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    "Was this copied from the instructions for another Host?",
    "这段配置是不是从另一个 Host 的说明里复制来的？",
  ),
  examples: () => ({
    fileName: ".cursor/mcp.json",
    wrong: `{ "servers": { "notes": { ${COMMAND} } } }`,
    right: `{ "mcpServers": { "notes": { ${COMMAND} } } }`,
  }),
};

const STRICT_JSON = say(
  "VS Code accepts this in its own mcp.json. Claude Code and Codex read strict JSON, and load no Server from the file. Claude Desktop and Cursor probably do the same.",
  "VS Code 自己的 mcp.json 允许这样写。Claude Code 和 Codex 只读标准 JSON，整个文件里的 Server 都不会加载；Claude Desktop 和 Cursor 很可能也一样。",
);

const comment: Rule = {
  name: "configuration-comment",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A comment in a configuration", "配置里有注释"),
  why: STRICT_JSON,
  doesNotProve: NOTHING_STARTED,
  next: say("Delete the comment, or keep it in another file.", "删去注释，或者把它记到别的文件里。"),
  examples: serverExamples(".mcp.json", `${COMMAND} /* mine */`, COMMAND),
};

const trailingComma: Rule = {
  name: "configuration-trailing-comma",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A comma with nothing after it, in a configuration", "配置里有多余的末尾逗号"),
  why: STRICT_JSON,
  doesNotProve: NOTHING_STARTED,
  next: say("Remove the comma.", "删去这个逗号。"),
  examples: serverExamples(".mcp.json", `${COMMAND},`, COMMAND),
};

const repeatedKey: Rule = {
  name: "configuration-duplicate-key",
  severity: "warning",
  source: JSON_STANDARD,
  title: say("A key written twice, in a configuration", "配置里同一个字段写了两次"),
  why: say(
    "A Host usually keeps the last, and drops the first without a warning. Pasting in a second Server often causes this.",
    "Host 通常只保留后一个，前一个会被悄悄丢掉。粘贴第二个 Server 时很容易出现这种情况。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say("Merge the two, or give one of them another name.", "把两处合并，或者给其中一个换个名字。"),
  examples: serverExamples(".mcp.json", `${COMMAND}, ${COMMAND}`, COMMAND),
};

export const configurationFamily: RuleFamily = {
  name: "configuration",
  title: say("Configurations: the file", "配置：整个文件"),
  layer: "text",
  rules: [wrongWrapper, comment, trailingComma, repeatedKey],
  checkFile({ transcript: { configuration } }, context) {
    if (!configuration || configuration.isDamaged) return;
    for (const list of configuration.lists) checkWrapper(list, configuration, context);
    checkStrictness(configuration, context);
    for (const flaw of configuration.toleratedFlaws) {
      // Such keys stand in for the comments that JSON lacks.
      if (flaw.kind !== "repeated-key" || /^(?:[_/#$]|comment)/.test(flaw.key)) continue;
      const key = quote(flaw.key);
      context.report({
        rule: repeatedKey,
        at: flaw.span,
        message: say(
          `${key} is written twice here, so a Host reads only one.`,
          `${key} 在这里写了两次，Host 只会读其中一个。`,
        ),
        related: [{ at: flaw.first, message: say(`The first ${key}.`, `第一个 ${key}。`) }],
      });
    }
  },
};

function checkWrapper(list: ServerList, configuration: Configuration, context: RuleContext): void {
  const { host, path, source, entries } = list;
  if (!host) return;
  const report = (message: Text, severity?: Severity): void =>
    context.report({ rule: wrongWrapper, at: atKey(source), message, severity });
  const wanted = quote(WRAPPERS[host]);

  if (isPath(path, WRAPPERS[host])) {
    if (!isObject(list.value)) {
      report(
        say(
          `${host} wants an object under ${wanted}, with each Server under its name: { "name": { … } }.`,
          `${host} 要求 ${wanted} 是一个对象，每个 Server 写在自己的名字下面：{ "名字": { … } }。`,
        ),
      );
    } else if (host !== configuration.host && configuration.lists.length === 1) {
      report(
        say(
          'Visual Studio reads "servers" from this file. Claude Code does not: it looks under "mcpServers".',
          'Visual Studio 会读这个文件里的 "servers"。Claude Code 不会，它只到 "mcpServers" 下面找。',
        ),
        "info",
      );
    }
  } else if (path.length > 0) {
    const written = quote(pathName(path));
    context.report({
      rule: wrongWrapper,
      at: atKey(source),
      message: say(
        `${host} looks for Servers under ${wanted} at the top of the file, so it loads none from ${written}.`,
        `${host} 只到文件最外层的 ${wanted} 下面找 Server，写在 ${written} 下面的不会被加载。`,
      ),
      quickFix: path.length === 1 && isObject(list.value) ? replaceWith(source.keySpan(), wanted) : undefined,
    });
  } else if (entries[0]?.name === undefined || !(host === "Claude Code" || host === "Copilot CLI")) {
    const form = `{ ${wanted}: { "name": { … } } }`;
    report(
      say(
        `${host} finds no Server in this file. It wants the form ${form}.`,
        `${host} 在这个文件里找不到 Server。它要求的写法是 ${form}。`,
      ),
    );
  }
}

/** A Host that is not listed accepts comments and trailing commas, or is not known to refuse them. */
const STRICTNESS: Readonly<Partial<Record<HostName, Severity>>> = {
  "Claude Code": "error",
  "Claude Desktop": "warning",
  Cursor: "warning",
};

function checkStrictness(
  { host: fileHost, lists, comments, toleratedFlaws }: Configuration,
  context: RuleContext,
): void {
  if (lists.length > 0 && lists.every(({ path }) => path.at(-1) === "servers")) return;
  const severity = fileHost ? STRICTNESS[fileHost] : "info";
  if (!severity) return;
  const host = fileHost ?? "Claude Code";
  const effect =
    severity === "warning"
      ? say(`${host} may then load no Server from this file.`, `${host} 可能因此不加载这个文件里的任何 Server。`)
      : say(`${host} then loads no Server from the file.`, `${host} 会因此不加载文件里的任何 Server。`);

  for (const span of comments) {
    const message = sentences(say("JSON allows no comments.", "JSON 不允许写注释。"), effect);
    context.report({ rule: comment, at: { start: span.start, end: span.start + 2 }, message, severity, cause: "" });
  }
  for (const { kind, span } of toleratedFlaws) {
    if (kind !== "trailing-comma") continue;
    context.report({
      rule: trailingComma,
      at: span,
      severity,
      message: sentences(NO_LAST_COMMA, effect),
      quickFix: removeComma(span),
    });
  }
}
