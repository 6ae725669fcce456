import type { RuleFamily } from "../lint/family";
import type { Rule } from "../model/rule";
import { cancellationFamily } from "./cancellation";
import { capabilitiesFamily } from "./capabilities";
import { configurationFamily } from "./configuration";
import { configurationServersFamily } from "./configuration-servers";
import { configurationValuesFamily } from "./configuration-values";
import { connectionFailuresFamily } from "./connection-failures";
import { deprecationsFamily } from "./deprecations";
import { documentIdsFamily } from "./document-ids";
import { elicitationFamily } from "./elicitation";
import { errorCodesFamily } from "./error-codes";
import { fieldsFamily } from "./fields";
import { fileFamily } from "./file";
import { fixtureFamily } from "./fixture";
import { framingFamily } from "./framing";
import { hostLimitsFamily } from "./host-limits";
import { httpRequestsFamily } from "./http-requests";
import { httpResponsesFamily } from "./http-responses";
import { inputRequiredFamily } from "./input-required";
import { jsonPunctuationFamily } from "./json-punctuation";
import { jsonSyntaxFamily } from "./json-syntax";
import { lessonsFamily } from "./lessons";
import { lifecycleFamily } from "./lifecycle";
import { loggingFamily } from "./logging";
import { messageKindsFamily } from "./message-kinds";
import { metadataFamily } from "./metadata";
import { nonMessagesFamily } from "./non-messages";
import { paginationFamily } from "./pagination";
import { permissionFamily } from "./permission";
import { progressFamily } from "./progress";
import { promptsFamily } from "./prompts";
import { requestIdsFamily } from "./request-ids";
import { resourcesFamily } from "./resources";
import { responsesFamily } from "./responses";
import { samplingFamily } from "./sampling";
import { subscriptionsFamily } from "./subscriptions";
import { taskRequestsFamily } from "./task-requests";
import { tasksFamily } from "./tasks";
import { toolCallsFamily } from "./tool-calls";
import { toolDefinitionsFamily } from "./tool-definitions";
import { toolResultsFamily } from "./tool-results";

/** In the order of the reference page. The order in which they run makes no difference. */
export const FAMILIES: readonly RuleFamily[] = [
  fileFamily,
  jsonSyntaxFamily,
  jsonPunctuationFamily,
  nonMessagesFamily,
  fixtureFamily,
  fieldsFamily,
  messageKindsFamily,
  toolCallsFamily,
  permissionFamily,
  requestIdsFamily,
  documentIdsFamily,
  framingFamily,
  responsesFamily,
  metadataFamily,
  errorCodesFamily,
  lifecycleFamily,
  inputRequiredFamily,
  capabilitiesFamily,
  progressFamily,
  cancellationFamily,
  loggingFamily,
  paginationFamily,
  subscriptionsFamily,
  toolDefinitionsFamily,
  toolResultsFamily,
  promptsFamily,
  resourcesFamily,
  elicitationFamily,
  samplingFamily,
  taskRequestsFamily,
  tasksFamily,
  deprecationsFamily,
  httpRequestsFamily,
  httpResponsesFamily,
  connectionFailuresFamily,
  hostLimitsFamily,
  configurationFamily,
  configurationServersFamily,
  configurationValuesFamily,
  lessonsFamily,
];

export const RULES: ReadonlyMap<string, Rule> = new Map(
  FAMILIES.flatMap((family) => family.rules).map((rule) => [rule.name, rule]),
);
