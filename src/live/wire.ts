import { isMessage } from "../core";
import { isObject, tryParse, type Json } from "../core/base/json";
import { say, type Text } from "../core/base/text";

const LARGEST_MESSAGE_MB = 64;
/** In bytes. A recording that held a larger message could not be opened. */
export const LARGEST_MESSAGE = LARGEST_MESSAGE_MB * 2 ** 20;

export const TOO_LARGE: Text = say(
  `A message of more than ${LARGEST_MESSAGE_MB} MB came, which is too large to record.`,
  `收到了一条超过 ${LARGEST_MESSAGE_MB} MB 的报文，太大了，无法录制。`,
);

/** `json` is a message or a batch as it was written. */
export type MessageListener = (message: Json, json: string) => void;

/** A faulty message is recorded as a message, so that the checks can explain it. A line from a JSON logger is not. */
export function parseMessage(json: string): Json | undefined {
  const value = tryParse(json);
  return (Array.isArray(value) ? value.some(isMessage) : isMessage(value)) ? value : undefined;
}

export function isRequest(message: Json | undefined): boolean {
  return isObject(message) && "method" in message && "id" in message;
}

/** A batch counts as one. */
export function isResponse(message: Json): boolean {
  return !isObject(message) || !("method" in message);
}

/** Collects bytes, and only counts those past the limit. */
export class LimitedBytes {
  private pieces: Buffer[] = [];
  private length = 0;

  add(piece: Buffer): void {
    this.length += piece.length;
    if (this.length <= LARGEST_MESSAGE) this.pieces.push(piece);
    else this.pieces = [];
  }

  /** Gives what was added, or undefined if it was too much, and starts afresh. */
  take(): Buffer | undefined {
    const bytes = this.length <= LARGEST_MESSAGE ? Buffer.concat(this.pieces) : undefined;
    this.pieces = [];
    this.length = 0;
    return bytes;
  }
}
