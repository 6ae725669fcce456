import { readFileSync } from "node:fs";
import path from "node:path";

/** The text of one of the lesson's fixtures, by its name without the ending. */
export function lessonFixture(name = "round", folder = "lesson"): string {
  return readFileSync(path.join("fixtures", folder, `${name}.mcp.json`), "utf8");
}

/** Text that does something wherever it is taken for HTML, Markdown or Mermaid. */
export const MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>[run](command:x); %%{init}%% & `a`";
