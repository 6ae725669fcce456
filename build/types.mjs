import { readFileSync, writeFileSync } from "node:fs";
import typescript from "typescript";

/** The library's types come from its source. Of the core's types it names only the report's, which stand in one file. */
export function writeTypes(source, outfile) {
  const { outputText, diagnostics } = typescript.transpileDeclaration(readFileSync(source, "utf8"), {
    fileName: source,
    reportDiagnostics: true,
  });
  if (diagnostics.length > 0)
    throw new Error(`${source}: ${typescript.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
  writeFileSync(outfile, outputText.replaceAll('"../core"', '"./report-types.js"'));
}
