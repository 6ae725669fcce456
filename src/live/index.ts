export { describeSending, parseCommand } from "./command";
export type { Target } from "./connection";
export { planSending, type SendingPlan } from "./plan";
export { practiceServer, serve } from "./practice";
export type { NamedFile } from "./serve/served-files";
export { record } from "./record";
export { recordingPathFor } from "./recording";
export { send, type SendOptions, type Sent } from "./send";
