// The core's only entry point. Code outside the core imports this file or `base/`, and nothing else.

export { CheckedFile } from "./checked-file";
export type { CheckOptions } from "./present/analysis";

// What a checked file gives
export type { Comparison } from "./ide/authoring/expectation";
export type { Variant } from "./ide/authoring/variants";
export { markdownOf, type Card } from "./ide/card";
export type { Suggestion } from "./ide/completion";
export { ID_KINDS, ID_WORDS, type IdKind } from "./ide/id-highlights";
export type { OutlineRow } from "./ide/outline";
export type { Typing } from "./ide/unfinished-text";
export {
  COURSE_WORDS,
  DOCUMENT_WORD,
  headlineOf,
  ID_WORD,
  KIND_WORDS,
  latencyOf,
  titleOf,
  TROUBLE_MARKS,
  wordsOf,
} from "./present/arrow-words";
export type {
  Catalogue,
  CatalogueItem,
  CatalogueList,
  CatalogueServer,
  FieldRow,
  ItemPlace,
} from "./present/catalogue/types";
export { CATALOGUE_WORDS, headingOfList, sizeOfList } from "./present/catalogue/words";
export { COMPLETION_WORDS, type CompletionState } from "./present/completion-states";
export type { ConfiguredServer, DeclaredInput, ServerSettings } from "./present/configured-servers";
export type { DiagramView } from "./present/diagram-view";
export { EVIDENCE_WORDS, evidenceSentence } from "./present/evidence";
export type { ExchangeItem, ExchangeView } from "./present/exchange-view";
export { SEEN_HEADING, SOURCE_HEADING, type Explanation } from "./present/explanation";
export type { Facts } from "./present/facts";
export type { Filter, RowList } from "./present/filter";
export type { FileRange, FindingView } from "./present/finding-view";
export type { Folds, JsonLine } from "./present/json-lines";
export type { LessonFinding } from "./present/lesson-findings";
export type { Material, StoredExchange, StoredResponse } from "./present/material";
export type { MessageContent } from "./present/message-content";
export type { MessageView } from "./present/message-view";
export type { Obtained } from "./present/obtained";
export type { Outgoing, OutgoingMessage, OutgoingResponse, Refusal } from "./present/outgoing";
export type { RealComparison, RealDifference, RealRun } from "./present/regression/compare";
export type { Report, ReportedExchange, ReportedFinding } from "./present/report-types";
export type { Arrow, Course, EventRow, Row } from "./present/rows";
export type { Quotation } from "./present/shown/redactor";
export type { Summary } from "./present/summary";
export type { Trouble } from "./present/timeline";
export type { TroubleView } from "./present/troubles";

// The words of the model
export type { Outcome } from "./model/conversation";
export { scopesOf, type Evidence } from "./model/fixture";
export type { Id } from "./model/message";
export { SEVERITIES, SEVERITY_WORDS, type Severity } from "./model/rule";
export type { WireEvent } from "./model/transcript";
export {
  allChecks,
  CHECK_NAMES,
  CHECK_TITLES,
  PREDICT_FIRST,
  UNFINISHED,
  VERDICT_MARKS,
  VERDICT_STATES,
  VERDICT_WORDS,
  type CheckName,
  type Checks,
  type VerdictState,
} from "./model/verdict";
export {
  FIRST_MODERN,
  isModernRevision,
  isOpeningMethod,
  REVISIONS,
  type Revision,
  type Side,
} from "./protocol/revisions";

// Rules and settings
export { SETTINGS_FILE, type Severities } from "./lint/settings";
export { parseSettings, ruleFamilies, ruleNamed, unknownRule, type RuleView } from "./present/rule-catalogue";

// Files and live traffic
export { LESSON_FILE, MARKDOWN_FILE, MESSAGE_FILE } from "./base/file-kinds";
export { hostOfFile } from "./formats/configuration/names";
export { connectionName } from "./formats/logs/connection-name";
export type { Entry } from "./formats/own/write-entry";
export { isMessage } from "./formats/wire-message";
export { withExpectation } from "./ide/authoring/edits";
export { mirroredHeaders } from "./pairing/header-mirrors";
export { incomingMessages, type IncomingMessage } from "./present/incoming";
export { RecordingMasker } from "./present/recording-masker";
export { LineMasker, maskSecrets } from "./present/secrets";
export { METHOD_NOT_FOUND } from "./protocol/error-codes";
export { ISSUED_PARAMETERS, issuedIn, LIST_MEMBERS } from "./protocol/issued-values";
export { commentsIn } from "./syntax/recovery/normalize";
