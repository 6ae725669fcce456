import type { LogReader } from ".";
import { asObject, asString, tryParse } from "../../base/json";
import { say } from "../../base/text";
import type { TransportInfo } from "../../model/message";
import type { LogFormat } from "../../model/transcript";
import { LazyJson, unlessBroken } from "../../syntax/lazy-json";
import { contentOf, spanInFile, trimmed } from "../../syntax/mapped-text";
import type { MappedText } from "../../syntax/source-map";
import { headersOf, timeOf } from "../own/entry";
import { TranscriptBuilder } from "../transcript-builder";
import { linesOf, lineStarting, looksLikeLog, markLateStart } from "../lines";
import { addPayload, messageIn, payloadOf } from "./payload";

const FORMAT: LogFormat = {
  name: say("VS Code", "VS Code"),
  advice: say(
    "VS Code logs messages only at the Debug level. In the Output view, choose the Server's channel, set its level to Debug with the gear, and restart the Server.",
    "VS Code 只在 Debug 级别记录报文。请在“输出”面板里选中这个 Server 的通道，点齿轮把级别设为 Debug，再重启 Server。",
  ),
};

/** Cursor's lines begin the same way. */
export const TIME_AND_LEVEL = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} \[\w+\] `;

// A selection may begin anywhere in the first line's prefix.
const PREFIX = String.raw`(?:(\d{4}-\d\d-\d\d [\d:.]{12})|[\d :.-]{0,23}) ?(?:\[?[a-z]{0,7}\] )?`;
const DIRECTION = String.raw`\[(?:(editor -> server|Client Says)|server -> editor|Server Says)\]:? `;
const TRAFFIC = lineStarting(PREFIX + DIRECTION);
// VS Code translates these lines.
const STARTING = "Starting server (?!from )|正在启动服务器 ?|正在啟動伺服器 ?";
const STATE = "Connection state: |(?:连接状态|連線狀態)[:：] ?";
const CHATTER = lineStarting(
  `${TIME_AND_LEVEL}(?:Starting server |${STARTING}|${STATE}|\\[server stderr\\]|Discovered \\d+ tools)`,
);
const LINE = new RegExp(
  `${PREFIX}(?:(${DIRECTION})|(${STARTING})|(${STATE})|(Failed to parse message: |Fetching \\S+ with options: ))`,
  "y",
);

export const vsCode: LogReader = {
  recognises: (text) => looksLikeLog(text, TRAFFIC, CHATTER),
  read(text) {
    const transcript = new TranscriptBuilder(text, FORMAT);
    let server: string | undefined;
    let isFresh = false;
    /** At the Trace level, the HTTP headers of a message follow it on a line of their own. */
    const posted = new Map<string, { headers?: TransportInfo["headers"] }>();
    const isTraced = text.includes(" with options: {");

    for (const line of linesOf(text)) {
      LINE.lastIndex = line.start;
      const match = LINE.exec(text);
      if (!match) continue;
      const [, time, direction, isFromClient, starting, state, phrase = ""] = match;
      const at = timeOf(time?.replace(" ", "T"));
      const rest = trimmed({ text, start: LINE.lastIndex, end: line.end });

      if (direction) {
        const payload = payloadOf(rest);
        if (isFresh) markLateStart(transcript, server, messageIn(payload)?.method, line);
        isFresh = false;
        const transport: TransportInfo = { from: isFromClient ? "client" : "server", server, at };
        if (isTraced && isFromClient) posted.set(contentOf(rest), transport);
        addPayload(transcript, payload, transport);
      } else if (starting) {
        server = contentOf(rest);
        isFresh = true;
        transcript.addEvent({ kind: "start", server, at, span: spanInFile(line) });
      } else if (state) {
        const detail = contentOf(rest);
        const kind = /^(?:Stopped|已停止)|exited/.test(detail) ? "exit" : "failure";
        if (/^(?:Stopped|Error|已停止|错误|錯誤)/.test(detail))
          transcript.addEvent({ kind, server, at, detail, span: spanInFile(line) });
      } else if (phrase.startsWith("Failed")) {
        const stray = (asString(tryParse(contentOf(rest))) ?? contentOf(rest)).trim();
        if (stray) addPayload(transcript, { kind: "stray", span: spanInFile(rest), text: stray }, {});
      } else {
        attachHeaders(rest, posted);
      }
    }
    return transcript;
  },
};

function attachHeaders(
  { text, start, end }: MappedText,
  posted: Map<string, { headers?: TransportInfo["headers"] }>,
): void {
  const options = unlessBroken(() => new LazyJson(text.slice(0, end), start, 1));
  const member = options?.member("headers");
  const [transport, headers] = [posted.get(options?.string("body") ?? ""), asObject(member?.value)];
  if (transport && member && headers) transport.headers = headersOf(headers, member.source);
}
