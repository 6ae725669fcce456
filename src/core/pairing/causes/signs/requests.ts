import { say, type Text } from "../../../base/text";
import { cite, type Sign } from "../sign";
import { READ_SERVER_LOG } from "./statuses";

const NEXT_STEPS: Readonly<Partial<Record<string, Text>>> = {
  "-32601": say(
    "See whether the Server offers what was asked for, and whether it is spelt the same.",
    "请确认 Server 提供所请求的功能，而且名称拼写一致。",
  ),
  "-32602": say(
    "Compare the tool's name and arguments with what the Server lists.",
    "请把工具名称和参数同 Server 列出的工具清单对照一下。",
  ),
};

/** An error response, as an SDK prints it. -32000 and -32001 are an SDK's own words for a lost connection. */
export const REQUEST_SIGNS: readonly Sign[] = [
  {
    kind: "request-failed",
    role: "fault",
    cues: ["-32"],
    pattern: /(?:MCP ?error:?|MPC) (?<code>-32(?!00[01])\d{3}): (?<reason>.+)/i,
    explain: ({ code = "", reason }) => ({
      what: say(
        `A request failed with the error ${code}: ${cite(reason)}.`,
        `有一个请求失败了，错误码是 ${code}：${cite(reason)}。`,
      ),
      next: NEXT_STEPS[code] ?? READ_SERVER_LOG,
    }),
  },
];
