// Preloaded into a process. It writes all the code that is loaded from dist/ to descriptor 3.
import { writeFileSync } from "node:fs";
import Module from "node:module";
import { dirname, resolve } from "node:path";
import vm from "node:vm";

const note = (code, file) => dirname(file) === resolve("dist") && writeFileSync(3, code);

const compileFile = Module.prototype._compile;
Module.prototype._compile = function (code, file, ...rest) {
  note(code, file);
  return compileFile.call(this, code, file, ...rest);
};

const compilePart = vm.compileFunction;
vm.compileFunction = (code, parameters, options) => {
  note(code, options.filename);
  return compilePart(code, parameters, options);
};
