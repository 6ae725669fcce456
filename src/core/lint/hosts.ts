import { quote, say, verbatim, type Text } from "../base/text";
import type { HostName, ServerEntry } from "../model/configuration";
import type { Rule, RuleSource } from "../model/rule";

// What the families of configuration rules share.

const PAGES: Readonly<Partial<Record<HostName, string>>> = {
  "Claude Code": "https://code.claude.com/docs/en/mcp",
  Cursor: "https://cursor.com/docs/mcp",
  "VS Code": "https://code.visualstudio.com/docs/agents/reference/mcp-configuration",
};

export function hostSource(host: HostName): RuleSource {
  return {
    name: say(`How ${host} reads its configuration; not a rule of MCP`, `${host} 读取配置的方式，不是 MCP 规范的要求`),
    url: PAGES[host],
  };
}

export const NOTHING_STARTED = say(
  "It says nothing of the Server itself, which was not started. Another Host, or another version, may read the file differently.",
  "它不能说明 Server 本身有没有问题：Server 并没有被启动。换一个 Host 或版本，对这个文件的理解也可能不同。",
);

/** Begins a sentence. Chinese text follows it after a space. */
export function hostInSentence(host: HostName | undefined): Text {
  return host ? verbatim(host) : say("A Host", "Host");
}

/** Stands inside a sentence. Chinese text follows it after a space. */
export function serverInSentence({ name }: ServerEntry): Text {
  return name === undefined ? say("this Server", "这个 Server") : verbatim(quote(name));
}

/** Examples that differ in the members of one Server, which are given as JSON text. */
export function serverExamples(fileName: string, wrong: string, right: string): Rule["examples"] {
  const wrapper = fileName.startsWith(".vscode") ? "servers" : "mcpServers";
  const textOf = (members: string): string => `{\n  "${wrapper}": {\n    "notes": { ${members} }\n  }\n}`;
  return () => ({ fileName, wrong: textOf(wrong), right: textOf(right) });
}
