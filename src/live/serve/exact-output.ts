import { Transform } from "node:stream";
import { unwrapLargeIntegers } from "../../core/base/large-integers";

/** Puts large integers back as the file has them. The SDK writes each message as one chunk. */
export function exactOutput(): Transform {
  return new Transform({
    transform: (chunk: Buffer, _encoding, done) => done(null, unwrapLargeIntegers(chunk.toString())),
  });
}
