// The build writes these, from generate.ts.
import type { Validator } from "./translate";

export const draft07: Validator;
export const draft2020: Validator;
