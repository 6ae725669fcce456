export type { Target } from "./connection";
export { record } from "./record";
