import type { LogReader } from ".";
import { say } from "../../base/text";
import type { Header } from "../../model/message";
import type { LogFormat } from "../../model/transcript";
import { LazyJson, unlessBroken } from "../../syntax/lazy-json";
import { spanInFile } from "../../syntax/mapped-text";
import { matchAt } from "../../syntax/scan";
import type { MappedText } from "../../syntax/source-map";
import { TranscriptBuilder } from "../transcript-builder";
import { addHeader, readCommand } from "./curl-command";
import type { HttpExchange } from "./http/call";
import { STREAM_LINE } from "./http/event-stream";
import { addHttpExchanges } from "./http/wire-order";
import { lineStarting, looksLikeLog } from "../lines";

const FORMAT: LogFormat = {
  name: say("curl or an event stream", "curl 或事件流"),
  advice: say(
    "Run curl with -i and -N, and copy the command together with all that it prints.",
    "请给 curl 加上 -i 和 -N，再把命令连同它的全部输出一起复制过来。",
  ),
};

const PROMPT = String.raw`(?:[^\n"{]{0,120}[$%#>❯] ?|[ \t]{0,8})`;
const COMMAND = new RegExp(String.raw`${PROMPT}(?=curl(?:\.exe)? )`, "y");
const REQUEST_LINE = /(?:> )?(GET|POST|DELETE) (\S+) HTTP\/[\d.]+/y;
/** The `.http` files of editors leave out the version. */
const SHORT_REQUEST_LINE = /(GET|POST|DELETE) (https?:\S+)[ \t]*$/my;
const STATUS_LINE = /(?:< )?HTTP\/[\d.]+ (\d{3})/y;
const HEADER_LINE = /[<>] (?=[\w-]+:)|(?=[\w-]+:)/y;
const JSON_BODY = /(?:\[\s*)?\{\s*"/y;
const VERBOSE_NOTE = /\* |[{}] \[\d+ bytes data\]/y;

const REDIRECTS = [301, 302, 307, 308];

const TRAFFIC = lineStarting(
  String.raw`data: ?[{[]|event: ?endpoint|${STATUS_LINE.source}|${REQUEST_LINE.source}|${PROMPT}curl(?:\.exe)?(?= )[^\n]{0,400}(?: -[a-zA-Z]*[dNXHiv]\b|--(?:data|json)|/mcp|/sse|\\\r?\n)`,
);

export const curl: LogReader = {
  recognises: (text) => looksLikeLog(text, TRAFFIC),
  read(text) {
    const transcript = new TranscriptBuilder(text, FORMAT);
    addHttpExchanges(transcript, new Terminal(text).read());
    return transcript;
  },
};

/** What was pasted from a terminal: commands, the two halves of HTTP exchanges, and bare streams, in any mixture. */
class Terminal {
  private readonly exchanges: HttpExchange[] = [];
  /** The headers that are being listed, until a blank line ends them. */
  private headers: Map<string, Header> | undefined;
  /** A request line was read, and neither its body nor a status line has followed yet. */
  private awaitsRequestBody = false;
  private isInStream = false;

  constructor(private readonly text: string) {}

  read(): HttpExchange[] {
    const { text } = this;
    for (let at = text.startsWith("\uFEFF") ? 1 : 0; at < text.length;) {
      const lineFeed = text.indexOf("\n", at);
      const end = lineFeed < 0 ? text.length : lineFeed;
      // A body need not end in a line break, so the next prompt may follow it on the same line.
      at = this.readLine({ text, start: at, end }) ?? end + 1;
    }
    return this.exchanges;
  }

  /** Returns the offset at which reading continues, if that is not the next line. */
  private readLine(line: MappedText): number | undefined {
    const { text, start, end } = line;
    const match = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = start;
      return pattern.exec(text);
    };
    if (match(VERBOSE_NOTE)) return undefined;
    const header = this.headers && matchAt(HEADER_LINE, text, start);
    if (this.headers && header !== undefined && !match(STREAM_LINE)) {
      addHeader(this.headers, { text, start: start + header.length, end });
      return;
    }
    this.headers = undefined;

    if (match(STREAM_LINE)) {
      this.addStreamLine(line);
      return;
    }
    const [prompt, request, status] = [
      match(COMMAND),
      match(REQUEST_LINE) ?? match(SHORT_REQUEST_LINE),
      match(STATUS_LINE),
    ];
    if (prompt) return this.begin(readCommand(text, start + prompt[0].length)).span.end;
    if (request) this.addRequestLine(line, request);
    else if (status) this.addStatus(line, Number(status[1]));
    return match(JSON_BODY) ? this.addJson(line) : undefined;
  }

  private addRequestLine(line: MappedText, [written, verb]: RegExpExecArray): void {
    const last = this.exchanges.at(-1);
    const isVerbose = written.startsWith(">");
    const exchange =
      isVerbose && last && !hasResponse(last) ? last : this.begin({ span: spanInFile(line), url: last?.url });
    exchange.verb = verb;
    exchange.requestHeaders = this.headers = new Map();
    this.awaitsRequestBody = !isVerbose;
  }

  private addStatus(line: MappedText, status: number): void {
    const last = this.exchanges.at(-1);
    // A proxy's greeting, 100 Continue or a redirect comes before the real response. With -i and -v, each comes twice.
    const earlier = last?.status ?? 100;
    const isReplaced =
      last && !last.responseBody && (earlier <= 200 || earlier === status || REDIRECTS.includes(earlier));
    const exchange = isReplaced ? last : this.begin({ span: spanInFile(line), url: last?.url });
    exchange.status = status;
    exchange.responseHeaders = this.headers = new Map();
    this.awaitsRequestBody = false;
  }

  private addStreamLine(line: MappedText): void {
    const last = this.exchanges.at(-1);
    const exchange = this.isInStream && last ? last : this.withoutBody(line);
    exchange.responseBody = { ...line, start: exchange.responseBody?.start ?? line.start };
    this.isInStream = true;
  }

  private addJson(line: MappedText): number {
    const { text, start } = line;
    // Where the brackets do not close, the body was cut.
    const end = unlessBroken(() => new LazyJson(text, start, 0).end) ?? line.end;
    const last = this.exchanges.at(-1);
    if (last && this.awaitsRequestBody) last.requestBody = { text, start, end };
    else this.withoutBody(line).responseBody = { text, start, end };
    this.awaitsRequestBody = this.isInStream = false;
    return end;
  }

  private withoutBody(line: MappedText): HttpExchange {
    const last = this.exchanges.at(-1);
    return last && !last.responseBody ? last : this.begin({ span: spanInFile(line), url: last?.url });
  }

  private begin(exchange: HttpExchange): HttpExchange {
    this.exchanges.push(exchange);
    this.awaitsRequestBody = this.isInStream = false;
    return exchange;
  }
}

function hasResponse({ status, responseBody }: HttpExchange): boolean {
  return status !== undefined || responseBody !== undefined;
}
