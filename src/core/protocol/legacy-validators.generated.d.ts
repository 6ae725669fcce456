import type { ValidatorTable } from "./ajv-errors";

/** The build writes it, from generate.ts. */
export function legacyValidators(): ValidatorTable;
