// The SDK would round large integers, so they are wrapped on their way in and unwrapped on their way out.
import { Transform } from "node:stream";
import { unwrapLargeIntegers, wrapLargeIntegers } from "../../core/base/large-integers";
import { LineCutter } from "../stdio/lines";

/** No token of JSON spans two lines, so this suits an HTTP body too. */
export function exactInput(): Transform {
  const lines = new LineCutter((line, isWhole) => {
    if (line) input.push(wrapLargeIntegers(line.toString()) + (isWhole ? "\n" : ""));
    else input.destroy(new Error("The message is too long."));
  });
  const input = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      lines.write(chunk);
      done();
    },
    flush(done) {
      lines.end();
      done();
    },
  });
  return input;
}

/** The SDK writes each message as one chunk. */
export function exactOutput(): Transform {
  return new Transform({
    transform: (chunk: Buffer, _encoding, done) => done(null, unwrapLargeIntegers(chunk.toString())),
  });
}
