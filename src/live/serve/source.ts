import type { Material } from "../../core";
import type { Language } from "../../core/base/text";

/** One connection of one file. */
export interface Source extends Material {
  /** The file's name, without its folder. */
  readonly name: string;
}

/** All that a Server needs. It is plain data, so that the Server's bundle can do without the checker. */
export interface Served {
  /** Where two cover one request, the first is used. */
  readonly sources: readonly Source[];
  /** The language of the Server's own errors. */
  readonly language: Language;
}
