import { isUtf8 } from "node:buffer";
import type { Side } from "../../core";
import { say } from "../../core/base/text";
import type { Log } from "../recording";
import { parseMessage, TOO_LARGE, type MessageListener } from "../wire";
import { LineCutter } from "./lines";

export interface TapListener {
  readonly onMessage: MessageListener;
  readonly onTooLarge?: () => void;
}

const MAY_HAVE_BEEN_READ = say(
  "The line above is no proper message, but a lenient receiver may have read it as one.",
  "上一行不是合格的报文，但要求不严的接收方可能照样把它当作报文读了。",
);
const CUT_OFF = say("The output ended in the middle of a message.", "输出在一条报文的中间断掉了。");

/** Turns the bytes that one side writes into entries. */
export function tap(from: Side, log: Log, { onMessage, onTooLarge }: TapListener): LineCutter {
  return new LineCutter((bytes, isWhole) => {
    if (!bytes) {
      log({ event: "gap", words: TOO_LARGE });
      onTooLarge?.();
      return;
    }
    const line = bytes.toString().replace(/\r$/, "");
    if (line.trim() === "") return;
    const message = parseMessage(line);
    if (!message) {
      log(!isWhole && /^\s*\[?\s*\{/.test(line) ? { event: "gap", words: CUT_OFF } : { from, text: line });
    } else if (!isWhole) {
      log({ from, text: line, unterminated: true });
      if (from === "client") log({ event: "gap", words: MAY_HAVE_BEEN_READ });
    } else {
      if (isUtf8(bytes)) {
        // In valid JSON a carriage return is mere spacing, but an editor would break the entry's line at it.
        log({ from, json: line.replaceAll("\r", " ") });
      } else {
        log({ from, text: line });
        log({ event: "gap", words: MAY_HAVE_BEEN_READ });
      }
      onMessage(message, line);
    }
  });
}
