import { getNodePath } from "jsonc-parser";
import { CheckedFile, type FindingView } from "../../core";
import type { JsonObject, Path } from "../../core/base/json";
import type { Span } from "../../core/base/span";
import { textOfFixture } from "../lesson/exercise";
import { Places } from "../lesson/places";
import type { Token } from "./fault";

export const ORPHAN = "response-orphan";

/** A fixture that a lesson makes, checked, with the way back from each of its places to the lesson's own text. */
export class BuiltFile {
  readonly text: string;
  readonly file: CheckedFile;
  #places: Places | undefined;
  #complaints: readonly FindingView[] | undefined;

  constructor(
    readonly values: JsonObject,
    readonly originOf: (path: Path) => Path,
  ) {
    this.text = textOfFixture(values);
    this.file = new CheckedFile(this.text);
  }

  get places(): Places {
    return (this.#places ??= new Places(this.text, this.file));
  }

  /** Its errors and warnings. A capture may lack a response's request, but a lesson has no such excuse. */
  get complaints(): readonly FindingView[] {
    return (this.#complaints ??= this.file.findings().flatMap((finding) => {
      if (finding.severity !== "info") return finding;
      return finding.rule === ORPHAN ? { ...finding, severity: "warning" } : [];
    }));
  }

  tokenOf(span: Span): Token {
    const node = this.places.around(span)?.node;
    return { path: this.originOf(node ? getNodePath(node) : []), isKey: node && span.start < node.offset };
  }
}
