// A web worker can load only one file, and the VSIX has no room for the extension twice. So all its parts stand in
// dist/browser.js, a function each. Node would need 50 ms to scan that, so dist/extension.js reads one part at a time.
import { writeFileSync } from "node:fs";

/** `chunks` are CommonJS files that require each other as `./NAME`. */
export function packExtension(chunks, entry) {
  let all = "const parts = {\n";
  const ranges = {};
  for (const { fileName, code } of chunks) {
    all += `"./${fileName}"(exports, require) {`;
    ranges[`./${fileName}`] = [Buffer.byteLength(all), Buffer.byteLength(code)];
    all += `${code}\n},\n`;
  }
  const start = (partNamed) => `module.exports = (${requireFrom})(${partNamed})("./${entry}");\n`;
  writeFileSync("dist/browser.js", `${all}};\n${start("(name) => parts[name]")}`);
  writeFileSync("dist/extension.js", `const ranges = ${JSON.stringify(ranges)};\n${start(readPart)}`);
}

// The functions below are not run here. Their text goes into the two files.
/* eslint-disable @typescript-eslint/no-require-imports */

function requireFrom(partNamed) {
  const loaded = {};
  return function load(name) {
    if (!name.startsWith("./")) return require(name);
    if (!loaded[name]) partNamed(name)((loaded[name] = {}), load);
    return loaded[name];
  };
}

function readPart(name) {
  const fs = require("node:fs");
  const [position, length] = ranges[name];
  const bytes = Buffer.allocUnsafe(length);
  const file = fs.openSync(`${__dirname}/browser.js`);
  fs.readSync(file, bytes, { position });
  fs.closeSync(file);
  const parameters = ["__dirname", "__filename", "exports", "require"];
  const filename = require("node:path").join(__dirname, name);
  return require("node:vm")
    .compileFunction(bytes.toString(), parameters, { filename })
    .bind(null, __dirname, __filename);
}
