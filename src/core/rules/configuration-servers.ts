import { isObject } from "../base/json";
import { nearMiss } from "../base/near-miss";
import { insertion } from "../base/span";
import { listOf, quote, say, sentences } from "../base/text";
import type { RuleContext, RuleFamily } from "../lint/family";
import { hostInSentence, hostSource, NOTHING_STARTED, serverExamples, serverInSentence } from "../lint/hosts";
import { atKey, atValue } from "../lint/place";
import { addMember, replaceWith } from "../lint/quick-fixes";
import { ADDRESS_KEYS, type HostName, type ServerEntry, type ServerList } from "../model/configuration";
import type { QuickFix } from "../model/finding";
import type { Rule } from "../model/rule";

const URL = '"url": "https://example.com/mcp"';
const REMOTE = `"type": "http", ${URL}`;
const LOCAL = '"command": "node", "args": ["notes.js"]';

const typeMissing: Rule = {
  name: "configuration-type-missing",
  severity: "warning",
  source: hostSource("Claude Code"),
  title: say("A url with no type", "有 url，却没有 type"),
  why: say(
    "Claude Code takes an entry with no type for a local program, finds no command, and skips it. Cursor, VS Code and Codex need no type, and accept one.",
    "没有 type 时，Claude Code 会把它当作本地程序，又找不到 command，于是跳过。Cursor、VS Code 和 Codex 不要求写 type，写了也没关系。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    'Add "type": "http", or "sse" if the Server\'s instructions say so.',
    '补上 "type": "http"；如果 Server 的说明里写的是 SSE，就用 "sse"。',
  ),
  examples: serverExamples(".mcp.json", URL, REMOTE),
};

const typeUnknown: Rule = {
  name: "configuration-type-unknown",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A type that the Host does not know", "Host 不认识这个 type"),
  why: say(
    "Hosts spell the names of the transports differently. Claude Code skips an entry whose type it does not know.",
    "各个 Host 对传输方式的写法不一样。遇到不认识的 type，Claude Code 会跳过这个 Server。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say('Use "stdio" with a command, and "http" with a url.', '有 command 的用 "stdio"，有 url 的用 "http"。'),
  examples: serverExamples(".mcp.json", `"type": "streamableHttp", ${URL}`, REMOTE),
};

const remoteUnsupported: Rule = {
  name: "configuration-remote-unsupported",
  severity: "error",
  source: hostSource("Claude Desktop"),
  title: say("A remote Server in Claude Desktop's file", "Claude Desktop 的配置里写了远程 Server"),
  why: say(
    "Users report that Claude Desktop skips an entry with no command, and that older versions refuse the whole file.",
    "据用户报告，Claude Desktop 会跳过没有 command 的 Server，旧版本还会拒收整个文件。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    "Add the address under Connectors in Claude Desktop's settings, or start a bridge program as the command.",
    "到 Claude Desktop 设置里的 Connectors 添加这个地址，或者在 command 里启动一个桥接程序。",
  ),
  examples: serverExamples("claude_desktop_config.json", REMOTE, LOCAL),
};

const urlMissing: Rule = {
  name: "configuration-url-missing",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A remote Server with no url", "远程 Server 没有 url"),
  why: say(
    'Claude Code, Cursor and VS Code take the address from "url" alone. Keys such as "serverUrl" belong to other Hosts.',
    'Claude Code、Cursor 和 VS Code 只从 "url" 读地址。"serverUrl" 之类是别的 Host 的写法。',
  ),
  doesNotProve: NOTHING_STARTED,
  next: say('Put the Server\'s address under "url".', '把 Server 的地址写在 "url" 里。'),
  examples: serverExamples(".mcp.json", REMOTE.replace("url", "serverUrl"), REMOTE),
};

const commandMissing: Rule = {
  name: "configuration-command-missing",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("A Server with no command", "Server 没有 command"),
  why: say(
    "A Host starts a local Server by its command, and reaches a remote one by its url.",
    "Host 靠 command 启动本地 Server，靠 url 连接远程 Server。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    "Compare the entry with the Server's instructions for this Host.",
    "对照 Server 的说明，看看这个 Host 要求怎么写。",
  ),
  examples: serverExamples(".mcp.json", '"args": ["notes.js"]', LOCAL),
};

const argumentsInCommand: Rule = {
  name: "configuration-arguments-in-command",
  severity: "error",
  source: hostSource("Claude Code"),
  title: say("Arguments inside the command", "参数写进了 command"),
  why: say(
    "A terminal splits a line at its spaces. A Host that uses no shell looks for one program with the whole line as its name, and fails with ENOENT.",
    "终端会按空格把一行命令拆开。不经过 shell 的 Host 却会把整行当作一个程序的名字去找，结果报 ENOENT。",
  ),
  doesNotProve: NOTHING_STARTED,
  next: say(
    'Keep the program in "command", and list each argument in "args".',
    '"command" 里只留程序，把参数逐个写进 "args"。',
  ),
  examples: serverExamples(".mcp.json", '"command": "node notes.js"', LOCAL),
};

export const configurationServersFamily: RuleFamily = {
  name: "configuration-servers",
  title: say("Configurations: starting or reaching a Server", "配置：启动或连接 Server"),
  layer: "text",
  rules: [typeMissing, typeUnknown, remoteUnsupported, urlMissing, commandMissing, argumentsInCommand],
  checkFile({ transcript }, context) {
    for (const list of transcript.configuration?.lists ?? []) {
      for (const entry of list.entries) {
        if (checkType(entry, list.host, context)) checkTarget(entry, list, context);
        checkCommand(entry, list.host, context);
      }
    }
  },
};

/** A Host that is not listed is not known to refuse any. */
const TYPES: Readonly<Partial<Record<HostName, readonly string[]>>> = {
  "Claude Code": ["stdio", "http", "streamable-http", "sse", "ws"],
  "Copilot CLI": ["stdio", "local", "http", "sse"],
  "Visual Studio": ["stdio", "http", "sse"],
  "VS Code": ["stdio", "http", "sse"],
};

/** Other Hosts read `.mcp.json` too, and these are their spellings. */
const OTHER_READERS = new Map([
  ["local", "Copilot CLI"],
  ["streamable_http", "Codex"],
]);

/** False if the type is reported, since what the entry needs depends on it. */
function checkType({ type, source }: ServerEntry, host: HostName | undefined, context: RuleContext): boolean {
  const known = host && TYPES[host];
  if (!known || type === undefined || known.includes(type)) return true;
  const other = host === "Claude Code" ? OTHER_READERS.get(type) : undefined;
  const meant = /^streamable.?http$/i.test(type) ? "http" : nearMiss(type, known);
  const choices = listOf(known.map(quote), "or");
  context.report({
    rule: typeUnknown,
    at: atValue(source, ["type"]),
    severity: other ? "info" : host === "Claude Code" ? "error" : "warning",
    message: sentences(
      say(
        `${host} does not know the type ${quote(type)}. It takes ${choices.en}.`,
        `${host} 不认识 ${quote(type)} 这个 type，它只接受 ${choices.zh}。`,
      ),
      other !== undefined && say(`This spelling is for ${other}.`, `这是 ${other} 的写法。`),
    ),
    quickFix: meant === undefined ? undefined : replaceWith(source.valueSpan(["type"]), quote(meant)),
  });
  return false;
}

/** With any other key, an entry for an unknown Host may name its Server in a way of that Host's own. */
const COMMON_KEYS = new Set(["type", "command", "args", "env", "cwd", "headers"]);

function checkTarget(entry: ServerEntry, { host, path }: ServerList, context: RuleContext): void {
  const { value, type, url } = entry;
  const [hasCommand, hasUrl] = ["command" in value && entry.command !== "", "url" in value];
  const isRemoteType = /http|^sse$|^ws$/i.test(type ?? "");
  const addressKey = ADDRESS_KEYS.find((key) => key in value);
  // These Hosts choose the transport by `type`. The others are not known to refuse a `type` that disagrees with the
  // entry.
  const obeysType = type !== undefined && host !== undefined && host in TYPES;

  const hasTargetOfType = isRemoteType ? hasUrl : hasCommand;
  const hasTarget = obeysType ? hasTargetOfType : hasCommand || hasUrl;

  if (host === "Claude Desktop" && !hasCommand && (addressKey || isRemoteType)) {
    reportRemote(entry, context);
  } else if (hasTarget) {
    const mayBeForClaudeCode = host === "Claude Code" || (!host && path.at(-1) === "mcpServers");
    if (mayBeForClaudeCode && url && !hasCommand && !("type" in value)) reportTypeMissing(entry, host, context);
  } else if (host || Object.keys(value).every((key) => COMMON_KEYS.has(key))) {
    if (isRemoteType || (addressKey && !obeysType)) reportUrlMissing(entry, addressKey, host, context);
    else reportCommandMissing(entry, host, context);
  }
}

function reportRemote(entry: ServerEntry, context: RuleContext): void {
  const server = serverInSentence(entry);
  context.report({
    rule: remoteUnsupported,
    at: entry.nameSpan,
    message: say(
      `Claude Desktop starts only local programs from this file, and ${server.en} has no "command". A remote Server is added under Connectors.`,
      `Claude Desktop 只从这个文件启动本地程序，而 ${server.zh} 没有 "command"。远程 Server 要到 Connectors 里添加。`,
    ),
  });
}

function reportTypeMissing(entry: ServerEntry, host: HostName | undefined, context: RuleContext): void {
  const server = serverInSentence(entry);
  const mayNotBeHttp = /^ws|\bsse\b/i.test(entry.url ?? "");
  context.report({
    rule: typeMissing,
    at: atKey(entry.source, ["url"]),
    severity: host ? undefined : "info",
    message: sentences(
      say(
        `Claude Code skips ${server.en}, because it has a "url" and no "type".`,
        `${server.zh} 有 "url" 却没有 "type"，Claude Code 会跳过它。`,
      ),
      !host && say("Cursor and Codex need no type.", "如果是给 Cursor 或 Codex 用的，可以不写。"),
    ),
    quickFix: mayNotBeHttp ? undefined : addMember(entry.source.valueSpan(), "type", "http", context.transcript),
  });
}

function reportUrlMissing(
  entry: ServerEntry,
  addressKey: string | undefined,
  host: HostName | undefined,
  context: RuleContext,
): void {
  const [who, server] = [hostInSentence(host), serverInSentence(entry)];
  const span = addressKey === undefined ? entry.nameSpan : entry.source.keySpan([addressKey]);
  context.report({
    rule: urlMissing,
    at: span,
    severity: host ? undefined : "warning",
    message: sentences(
      say(
        `${who.en} cannot reach ${server.en}, because it has no "url".`,
        `${server.zh} 没有 "url"，${who.zh} 无法连接它。`,
      ),
      addressKey !== undefined && say(`"${addressKey}" is another Host's key.`, `"${addressKey}" 是别的 Host 的写法。`),
    ),
    quickFix: addressKey === undefined ? undefined : replaceWith(span, '"url"'),
  });
}

function reportCommandMissing(entry: ServerEntry, host: HostName | undefined, context: RuleContext): void {
  const [who, server] = [hostInSentence(host), serverInSentence(entry)];
  const keys = Object.keys(entry.value);
  const misspelt = keys.find((key) => nearMiss(key, ["command"]));
  const nested = keys.find((key) => {
    const member = entry.value[key];
    return isObject(member) && ("command" in member || "url" in member);
  });
  const span = misspelt === undefined ? entry.nameSpan : entry.source.keySpan([misspelt]);
  context.report({
    rule: commandMissing,
    at: span,
    severity: host ? undefined : "warning",
    message: sentences(
      say(
        `${who.en} cannot start ${server.en}, because it has no "command".`,
        `${server.zh} 没有 "command"，${who.zh} 无法启动它。`,
      ),
      nested !== undefined &&
        say(`The settings under ${quote(nested)} are one level too deep.`, `${quote(nested)} 里面的设置多套了一层。`),
      entry.url !== undefined && say('With a "url", the type should be "http".', '要用 "url"，type 应当写 "http"。'),
    ),
    quickFix: misspelt === undefined || "command" in entry.value ? undefined : replaceWith(span, '"command"'),
  });
}

/** A path may hold spaces, so only a well-known program's name shows that what follows is an argument. */
const LAUNCHER_AND_MORE =
  /^(?:npx|npm|pnpm|pnpx|yarn|bunx?|deno|node|tsx|uvx?|pipx|poetry|py|python[\d.]*|docker|podman|java|dotnet|go|cargo|php|ruby|cmd|sh|bash|zsh|pwsh|powershell|wsl)(?:\.exe|\.cmd)?\s+\S/;

function checkCommand(entry: ServerEntry, host: HostName | undefined, context: RuleContext): void {
  if (!LAUNCHER_AND_MORE.test(entry.command ?? "")) return;
  context.report({
    rule: argumentsInCommand,
    at: atValue(entry.source, ["command"]),
    severity: host === "Claude Code" ? "error" : host === "Cursor" ? "info" : "warning",
    message: sentences(
      say(
        '"command" holds a program and its arguments, which belong in "args".',
        '"command" 里除了程序还写了参数，参数应当写在 "args" 里。',
      ),
      host && host !== "Claude Code"
        ? say(
            `${host} may take it all for the name of one program, as Claude Code does.`,
            `${host} 可能和 Claude Code 一样，把整句当作一个程序的名字。`,
          )
        : say("Claude Code takes it all for the name of one program.", "Claude Code 会把整句当作一个程序的名字。"),
    ),
    quickFix: splitCommand(entry, context.transcript.text),
  });
}

/** Only for plain words: quotes, paths with spaces and a shell's signs can be read in more than one way. */
function splitCommand({ value, source, command = "" }: ServerEntry, text: string): QuickFix | undefined {
  const isPlain = /^[\w@.:=/ -]+$/.test(command) && !/ (?:\.*\/|\w:).* /.test(command) && !command.endsWith(" ");
  if (!isPlain || "args" in value) return undefined;
  const { start, end } = source.valueSpan(["command"]);
  const edits = Array.from(text.slice(start, end).matchAll(/ +/g), ({ 0: spaces, index }, count) => ({
    span: { start: start + index, end: start + index + spaces.length },
    text: count === 0 ? '", "args": ["' : '", "',
  }));
  return {
    title: say('Move the arguments to "args"', '把参数移到 "args" 里'),
    edits: [...edits, insertion(end, "]")],
  };
}
