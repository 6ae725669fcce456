import type { LogReader } from ".";
import { tryParse } from "../../base/json";
import { say } from "../../base/text";
import type { LogFormat } from "../../model/transcript";
import { contentOf, partOf, spanInFile, trimmed } from "../../syntax/mapped-text";
import type { MappedText } from "../../syntax/source-map";
import { timeOf } from "../own/entry";
import { TranscriptBuilder } from "../transcript-builder";
import { ConcurrentServers } from "./concurrent-servers";
import { linesOf, lineStarting, looksLikeLog } from "../lines";
import { addPayload, payloadOf, type Payload } from "./payload";
import { payloadOfParts, payloadOfTruncated } from "../truncated-message";

const FORMAT: LogFormat = {
  name: say("Claude Desktop", "Claude Desktop"),
  advice: say(
    "Look in the Server's own mcp-server-NAME.log. To capture whole messages, put mcp-roundtrip record --out FILE -- in front of the Server's command.",
    "请查看这个 Server 自己的 mcp-server-NAME.log。要捕获完整的报文，请在 Server 的启动命令前加上 mcp-roundtrip record --out FILE --。",
  ),
};

const LEVEL = String.raw`\[(?:info|warn|warning|error|debug)\]`;
const NAME = String.raw`\[((?:[^[\]\r\n]|\[[^[\]\r\n]{0,40}\]){1,200})\]`;
// A selection may begin in the middle of the first line's time. The two kinds of file order their brackets differently.
const PREFIX = String.raw`(?:(\d{4}-\d\d-\d\dT[\d:.]+Z)|[\dT:.Z-]{0,24}) ?(?:${NAME} ${LEVEL}|${LEVEL} ${NAME}) `;
const TRAFFIC = lineStarting(`${PREFIX}Message from (?:client|server): `);
const CHATTER = lineStarting(
  `${PREFIX}(?:Initializing server|Server started and connected|(?:Client|Server) transport closed)`,
);
const LINE = new RegExp(`${PREFIX}(?:Message from (client|server): )?`, "y");

const CUT_MARK = /\.\.\.\[\d+ chars truncated\]\.\.\./;
const SUMMARY = /^(?:method=("[^"]*") ?)?(?:id=("(?:[^"\\]|\\.){0,400}"|\S+) ?)?(result|error)?/;
const STRAY_TEXT_ERROR = /^Unexpected token .{0,20}?, (?:\.\.\.)?"(.{0,80}?)"(?:\.\.\.)? is not valid JSON/d;

export const claudeDesktop: LogReader = {
  recognises: (text) => looksLikeLog(text, TRAFFIC, CHATTER),
  read(text) {
    const transcript = new TranscriptBuilder(text, FORMAT);
    const servers = new Map<string, ConcurrentServers>();
    for (const line of linesOf(text)) {
      LINE.lastIndex = line.start;
      const match = LINE.exec(text);
      if (!match) continue;
      const [, time, nameFirst, nameLast, from] = match;
      const [name, at] = [nameFirst ?? nameLast ?? "", timeOf(time)];
      const rest = withoutMetadata({ text, start: LINE.lastIndex, end: line.end });
      const instances = servers.get(name) ?? new ConcurrentServers(transcript, name);
      servers.set(name, instances);

      const said = contentOf(rest);
      if (from === "client" || from === "server") instances.add(payloadIn(rest), from, at);
      else if (said.startsWith("Initializing server")) instances.start(at, spanInFile(line));
      else if (/^(?:Client|Server) transport closed/.test(said)) instances.close(at, spanInFile(line));
      else addStrayText(transcript, rest);
    }
    return transcript;
  },
};

function withoutMetadata(mapped: MappedText): MappedText {
  const content = contentOf(mapped);
  const tail = Math.max(0, content.length - 40);
  // The suffix has no quotes, so nothing inside a JSON string is mistaken for it, even where a selection cuts it short.
  const suffix = content.slice(tail).search(/(?<=[}\]\w)"]) \{(?: m[\w: ]*\}?)?\s*$/);
  return trimmed(suffix < 0 ? mapped : partOf(mapped, 0, tail + suffix));
}

function payloadIn(mapped: MappedText): Payload {
  const content = contentOf(mapped);
  // A cut line may still be valid JSON, and then joins two unrelated parts of the message.
  if (/^[{[]/.test(content)) return CUT_MARK.test(content) ? payloadOfTruncated(mapped, true) : payloadOf(mapped);
  const [, method, id, outcome] = SUMMARY.exec(content) ?? [];
  const isBareWord = id !== undefined && tryParse(id) === undefined;
  return payloadOfParts(mapped, { method, id: isBareWord ? JSON.stringify(id) : id, outcome });
}

/** The log shows other text on stdout only in the JSON parser's error, which quotes its first few characters. */
function addStrayText(transcript: TranscriptBuilder, mapped: MappedText): void {
  const quoted = STRAY_TEXT_ERROR.exec(contentOf(mapped))?.indices?.[1];
  const stray = quoted && partOf(mapped, ...quoted);
  if (stray) addPayload(transcript, { kind: "stray", span: spanInFile(stray), text: contentOf(stray) }, {});
}
