import type { Sign } from "../sign";
import { LAST_WORDS_SIGNS } from "./last-words";
import { MESSAGE_SIGNS } from "./messages";
import { RECORDER_SIGNS } from "./recorder";
import { REQUEST_SIGNS } from "./requests";
import { START_SIGNS } from "./start";
import { STATUS_SIGNS } from "./statuses";
import { SYMPTOM_SIGNS } from "./symptoms";
import { TOOL_SIGNS } from "./tools";
import { TRANSPORT_SIGNS } from "./transport";

/** The table of telltale signs. Where several could explain one failure, the earlier one is taken. */
export const SIGNS: readonly Sign[] = [
  ...TOOL_SIGNS,
  ...MESSAGE_SIGNS,
  ...RECORDER_SIGNS,
  ...START_SIGNS,
  ...TRANSPORT_SIGNS,
  ...STATUS_SIGNS,
  ...REQUEST_SIGNS,
  ...LAST_WORDS_SIGNS,
  ...SYMPTOM_SIGNS,
];
