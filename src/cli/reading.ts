import { isAscii, isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { decode, type Decoded } from "../core/base/decode";
import { START_LENGTH } from "../core/base/limits";

export const STANDARD_INPUT = "-";

export interface Content {
  /** Only the start, if it is too long. */
  readonly bytes: Uint8Array;
  readonly isTooLong: boolean;
}

const CHUNK = 2 ** 16;
/** Below this, the heap has room for the text, and decoding it in one call is quicker. */
const KEPT_OUT_OF_HEAP = 10e6;

/** Reads a file, a pipe or standard input, and stops as soon as it proves longer than `limitFor` its size allows. */
export function readContent(path: string, limitFor: (size: number) => number): Content {
  const descriptor = path === STANDARD_INPUT ? 0 : openSync(path, "r");
  try {
    const facts = fstatSync(descriptor);
    const known = facts.isFile() ? facts.size : 0;
    if (known > 0 && known <= limitFor(known)) return { bytes: readFileSync(descriptor), isTooLong: false };
    const chunks: Buffer[] = [];
    const chunk = Buffer.allocUnsafe(CHUNK);
    let size = 0;
    for (let count = readChunk(descriptor, chunk); count > 0; count = readChunk(descriptor, chunk)) {
      chunks.push(Buffer.from(chunk.subarray(0, count)));
      size += count;
      const least = Math.max(size, known);
      if (least > limitFor(least))
        return { bytes: Buffer.concat(chunks, Math.min(size, START_LENGTH)), isTooLong: true };
    }
    return { bytes: Buffer.concat(chunks), isTooLong: false };
  } finally {
    if (path !== STANDARD_INPUT) closeSync(descriptor);
  }
}

/** Windows reports the end of a pipe as an error. */
function readChunk(descriptor: number, chunk: Buffer): number {
  try {
    return readSync(descriptor, chunk);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EOF") return 0;
    throw error;
  }
}

/**
 * One Chinese character makes a whole text take two bytes a character. Node keeps a long text outside its heap if it is
 * ASCII or comes from UTF-16, which leaves the heap to the messages.
 */
export function textOf(bytes: Uint8Array): Decoded {
  const isUtf16 = (bytes[0] ?? 0) >= 0xfe;
  if (bytes.length < KEPT_OUT_OF_HEAP || isUtf16 || isAscii(bytes)) return decode(bytes);
  const decoder = new TextDecoder();
  const wide = Buffer.allocUnsafe(2 * bytes.length);
  let length = 0;
  for (let start = 0; start < bytes.length; start += CHUNK) {
    const end = start + CHUNK;
    length += wide.write(decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length }), length, "utf16le");
  }
  return { text: wide.toString("utf16le", 0, length), isMisdecoded: !isUtf8(bytes) };
}
