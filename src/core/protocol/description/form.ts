// The small part of JSON Schema in which a Server describes a form for the user.
import {
  arrayOf,
  BOOLEAN,
  choice,
  having,
  INTEGER,
  mapOf,
  NUMBER,
  object,
  optional,
  required,
  since,
  STRING,
  tagged,
  variant,
  type Field,
  type Fields,
  type Shape,
  type Union,
} from "../shape";
import { DIALECT, OBJECT_TYPE, REQUIRED_NAMES } from "./tool";

const RICHER_FORMS = since("2025-11-25");

const LABELS: Fields = {
  title: optional(STRING, "The field's caption.", "这一项的标题。"),
  description: optional(STRING, "Help on what to fill in.", "这一项的填写说明。"),
};

const OPTIONS = required(arrayOf(STRING), "The values to choose from.", "可供选择的值。");

const TITLED_OPTIONS = required(
  arrayOf(
    object({
      const: required(STRING, "The value that is sent back.", "选中后发回的值。"),
      title: required(STRING, "The caption that the user sees.", "用户看到的选项名称。"),
    }),
  ),
  "The values to choose from, each with a caption.",
  "可供选择的值，每个都带有名称。",
  RICHER_FORMS,
);

const TEXT_FIELDS: Fields = {
  ...LABELS,
  minLength: optional(INTEGER, "The fewest characters allowed.", "最少字符数。"),
  maxLength: optional(INTEGER, "The most characters allowed.", "最多字符数。"),
  format: optional(
    choice("email", "uri", "date", "date-time"),
    "The kind of text that is wanted.",
    "要求填写哪一类文本。",
  ),
  enum: { ...OPTIONS, requiredIn: [] },
  enumNames: optional(
    arrayOf(STRING),
    "Captions for the values in enum, in the same order.",
    "enum 中各个值的显示名称，顺序一致。",
  ),
  oneOf: { ...TITLED_OPTIONS, requiredIn: [] },
  default: preset(STRING),
};

const NUMBER_FIELDS: Fields = {
  ...LABELS,
  minimum: optional(NUMBER, "The smallest value allowed.", "允许的最小值。"),
  maximum: optional(NUMBER, "The largest value allowed.", "允许的最大值。"),
  default: preset(NUMBER),
};

const LIST_OPTIONS: Union = {
  branches: [having("anyOf", object({ anyOf: TITLED_OPTIONS }))],
  otherwise: object({
    type: required(choice("string"), "Each option is a string.", "每个选项都是字符串。"),
    enum: OPTIONS,
  }),
};

const LIST_FIELDS: Fields = {
  ...LABELS,
  items: required(LIST_OPTIONS, "The options.", "各个选项。"),
  minItems: optional(INTEGER, "The fewest options to pick.", "至少选几项。"),
  maxItems: optional(INTEGER, "The most options to pick.", "至多选几项。"),
  default: preset(arrayOf(STRING)),
};

const FORM_FIELD = tagged("type", "The kind of answer that this field takes.", "这一项要填哪一类值。", [
  variant("string", "The answer is text, or one of some options.", "填写文本，或从选项中选一个。", TEXT_FIELDS),
  variant("number", "The answer is a number.", "填写一个数。", NUMBER_FIELDS),
  variant("integer", "The answer is a whole number.", "填写一个整数。", NUMBER_FIELDS),
  variant("boolean", "The answer is yes or no.", "回答是或否。", {
    ...LABELS,
    default: { ...preset(BOOLEAN), revisions: since("2025-06-18") },
  }),
  variant("array", "The answer is any number of some options.", "从选项中选若干个。", LIST_FIELDS, RICHER_FORMS),
]);

export const FORM = object({
  $schema: DIALECT,
  type: OBJECT_TYPE,
  properties: required(
    mapOf(FORM_FIELD),
    "The form's fields, by name. They cannot be nested.",
    "表单中的各项，按名称列出，不能嵌套。",
  ),
  required: REQUIRED_NAMES,
});

function preset(shape: Shape): Field {
  return optional(shape, "The value that is filled in at first.", "预先填好的值。", RICHER_FORMS);
}
