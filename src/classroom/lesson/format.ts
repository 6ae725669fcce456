import * as z from "zod/mini";
import { CHECK_NAMES } from "../../core";
import { say, type Language, type Text } from "../../core/base/text";

/** The newest lesson format that this release reads. */
export const LESSON_FORMAT = 2;
export const LESSON_SUFFIX = ".lesson.json";

const MEANINGS = z.registry<{ meaning: Text }>();

function field<Schema extends z.ZodMiniType>(schema: Schema, en: string, zh: string): Schema {
  const described = schema.clone();
  MEANINGS.add<z.ZodMiniType>(described, { meaning: say(en, zh) });
  return described;
}

const sentence = z.string().check(z.minLength(1));
export const words = z.union([sentence, z.strictObject({ en: sentence, zh: sentence })]);
export const id = field(
  z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,39}$/)),
  "A short name of lower-case letters, digits and hyphens. Students can see it, so it should give nothing away.",
  "由小写字母、数字和连字符组成的短名称。学生看得到它，所以不要在里面透露答案。",
);
const values = z.record(z.string(), z.unknown());
const flag = z.optional(z.boolean());
const path = z.string().check(z.minLength(1));
const confusion = field(
  z.optional(words),
  "The confusion that this wrong answer shows, for the review.",
  "这个错误回答说明有什么混淆，用于全班汇总。",
);
const feedback = field(
  z.optional(words),
  "What a student reads after getting this wrong.",
  "学生答错这一项之后看到的说明。",
);

const item = { id, text: field(words, "What the student reads.", "学生看到的文字。") };
const asked = {
  id,
  prompt: field(words, "The question.", "题目。"),
  beforeCheck: field(
    flag,
    "Ask this before the prediction. Otherwise it follows the check.",
    "在预测之前提问。不写则在检查之后提问。",
  ),
};

const textQuestion = z.strictObject({
  kind: field(z.literal("text"), "The student writes an answer.", "学生写出回答。"),
  ...asked,
  answer: field(z.optional(words), "A model answer, for the teacher's key.", "参考答案，只出现在教师用的答案里。"),
});

const option = z.strictObject({ ...item, confusion, feedback });

const choiceQuestion = z.strictObject({
  kind: field(z.literal("choice"), "The student chooses among options.", "学生从选项中选择。"),
  ...asked,
  options: field(z.array(option).check(z.minLength(2)), "What there is to choose from.", "可选的各项。"),
  multiple: field(flag, "Several options may be chosen.", "可以多选。"),
  answer: field(z.optional(z.array(id)), "The ids of the right options.", "正确选项的 id。"),
});

const card = z.strictObject({
  ...item,
  answer: field(z.optional(id), "The id of the place where this card belongs.", "这张卡片应放位置的 id。"),
  confusion,
  feedback,
});

const sortQuestion = z.strictObject({
  kind: field(z.literal("sort"), "The student gives each card a place.", "学生把每张卡片放到一个位置。"),
  ...asked,
  cards: field(z.array(card).check(z.minLength(1)), "What is to be sorted.", "要归类的卡片。"),
  places: field(z.array(z.strictObject(item)).check(z.minLength(2)), "Where a card can go.", "卡片可以放的位置。"),
});

const selector = z.union([
  path,
  z.strictObject({
    responseTo: field(
      z.optional(path),
      "The response that is paired with the request at this path.",
      "与这个路径上的请求对应的响应。",
    ),
    rule: field(z.optional(sentence), "Wherever this rule reports.", "这条规则报告问题的位置。"),
    related: field(flag, "With rule: the other end of each finding too.", "与 rule 连用：连同问题的另一端。"),
    server: field(
      z.optional(sentence),
      "Every message that this Server sends or receives.",
      "这个 Server 收发的每一条报文。",
    ),
  }),
]);
const selectors = z.array(selector).check(z.minLength(1));

export const markTarget = z.enum(["value", "message"]);

const role = z.strictObject({
  ...item,
  target: field(
    z.optional(markTarget),
    "Whether a value (the default) or a whole message is marked. A field's name and its value count as one.",
    "标记的是一个值（默认），还是整条报文。字段名和它的值算同一处。",
  ),
  multiple: field(
    flag,
    "Every place in answer has to be marked. Otherwise any one of them is right.",
    "answer 里的每一处都要标出来。不写则标出其中任何一处都算对。",
  ),
  answer: field(
    selectors,
    'The right places: paths such as "messages[2].id", where [*] stands for any position, or selectors.',
    '正确的位置：可以写 "messages[2].id" 这样的路径（[*] 表示任意位置），也可以写选择条件。',
  ),
  wrong: field(
    z.optional(z.array(z.strictObject({ at: selectors, confusion, feedback }))),
    "Wrong places that students are likely to mark.",
    "学生容易标错的位置。",
  ),
  feedback,
});

const markQuestion = z.strictObject({
  kind: field(
    z.literal("mark"),
    "The student marks values or messages in the step's file, before any prediction.",
    "学生在这一步的文件里标出值或报文，先于预测进行。",
  ),
  id,
  prompt: asked.prompt,
  roles: field(z.array(role).check(z.minLength(1)), "What is to be found.", "要找出的各项。"),
});

const question = z.discriminatedUnion("kind", [textQuestion, choiceQuestion, sortQuestion, markQuestion]);

export const repairGoal = z.strictObject({
  fields: field(
    z.array(path).check(z.minLength(1)),
    "The paths that the student may change, add or remove, with all that is inside them.",
    "学生可以修改、添加或删除的路径，包括其中的全部内容。",
  ),
  errors: field(
    z.optional(z.array(z.strictObject({ rule: sentence, in: z.optional(path) }))),
    "The errors that have to remain, each with its rule and the message that it is in. None by default.",
    "修好之后应当留下的错误：写明规则，以及它在哪条报文里。默认一个也不留。",
  ),
});

const repair = z.strictObject({
  ...repairGoal.shape,
  answer: field(
    values,
    "One way to do it, as values by path, for the teacher's key.",
    "一种修法，按路径列出各个值，只出现在教师用的答案里。",
  ),
});

const exercise = z.strictObject({
  fixture: field(
    z.optional(values),
    "This step's own conversation, instead of the lesson's.",
    "这一步自己的对话，代替课程的样例。",
  ),
  start: field(
    z.optional(z.union([z.literal("previous"), values])),
    'How the file starts: values that differ from the lesson\'s fixture, by path, or "previous" to go on from the last exercise.',
    '文件的起点：按路径列出与课程样例不同的值；写 "previous" 则接着上一个练习做。',
  ),
  remove: field(
    z.optional(z.array(path)),
    "The messages or fields of the fixture that this step leaves out.",
    "这一步从样例里去掉的报文或字段。",
  ),
  insert: field(
    z.optional(values),
    'Items to put into a list of the fixture, each before the position that it names, such as "messages[0]".',
    '要插入样例列表的内容，各自插在所写位置（例如 "messages[0]"）之前。',
  ),
  request: field(
    z.optional(path),
    'The request to predict and to send, such as "messages[4]". The first one by default.',
    '要预测和发送的请求，例如 "messages[4]"。默认是第一个。',
  ),
  checks: field(
    z.optional(z.array(z.enum(CHECK_NAMES))),
    "The checks to predict: all four by default. With [], the file is only read or marked.",
    "要预测哪几项检查，默认四项都预测。写 [] 则文件只用来阅读或标记。",
  ),
  confusions: field(
    z.optional(z.partialRecord(z.enum(CHECK_NAMES), words)),
    "For a check, the confusion shown by predicting pass where it fails, or fail where it passes.",
    "把某项检查的“通过”和“未通过”预测反了，说明有什么混淆，用于全班汇总。",
  ),
  repair: field(
    z.optional(repair),
    "The student repairs the file, and predicts nothing.",
    "让学生修好这个文件，不做预测。",
  ),
  change: field(
    z.optional(values),
    'What the student is asked to change, by path, such as { "request.id": 8 }.',
    '要求学生改动的值，按路径列出，例如 { "request.id": 8 }。',
  ),
  build: field(
    flag,
    "The student builds the messages from the values in change, so changes are not counted.",
    "学生根据 change 里的值自己写出报文，因此不统计改动的数量。",
  ),
  realCall: field(
    flag,
    "After the check, offer to send the request to the practice Server.",
    "检查之后，可以把请求真的发给练习用的 Server。",
  ),
});

const step = z.strictObject({
  id,
  title: field(words, "The step's name.", "这一步的名称。"),
  instruction: field(
    words,
    "What to do. Text between backticks is shown as code.",
    "这一步要做什么。反引号之间的文字显示为代码。",
  ),
  exercise: field(
    z.optional(exercise),
    "A file to read, mark, predict or repair.",
    "用来阅读、标记、预测或修改的练习文件。",
  ),
  hint: field(z.optional(words), "Help that the student can ask for.", "学生可以自己点开的线索。"),
  questions: field(z.optional(z.array(question)), "Questions to answer.", "要回答的问题。"),
  takeaway: field(
    z.optional(words),
    "What must be clear. It is shown only after the check and the answers.",
    "这一步必须弄清的要点。完成检查和回答之后才显示。",
  ),
  figure: field(
    z.optional(
      z.union([
        z.boolean(),
        z.strictObject({
          model: field(flag, "Draw the model too.", "把模型也画出来。"),
          atStart: field(flag, "Show it with the instruction.", "一开始就和题目说明一起显示。"),
        }),
      ]),
    ),
    "Show the figure of Host, Client and Server with the takeaway.",
    "在要点旁显示 Host、Client 和 Server 的关系图。",
  ),
  optional: field(flag, "The lesson is complete without this step.", "选做：不做这一步也算完成课程。"),
  onPaper: field(
    z.optional(words),
    "The instruction for the worksheet, where the screen's does not fit.",
    "印在学习单上的题目说明，用于屏幕上的说法不适合纸面的情况。",
  ),
  newSheet: field(
    flag,
    "This step gives an earlier one away, so the worksheet goes on in a separate file.",
    "这一步会透露前面的答案，所以学习单从这里起另存一份。",
  ),
  teacher: field(
    z.optional(
      z.strictObject({
        minutes: field(z.optional(z.number().check(z.positive())), "How long it takes.", "大约需要几分钟。"),
        prompts: field(z.optional(z.array(words)), "What to ask the class.", "可以向全班提的问题。"),
      }),
    ),
    "For the teacher's key only.",
    "只出现在教师用的答案里。",
  ),
});

export const lessonShape = z.strictObject({
  $schema: z.optional(z.string()),
  lessonFormat: field(z.literal(LESSON_FORMAT), "The version of this file's format.", "本文件格式的版本。"),
  id,
  title: field(words, "The lesson's name.", "课程名称。"),
  order: field(
    z.optional(z.number()),
    "Its place in a course. Lists show this number, and lower ones come first.",
    "它是整套课程里的第几课。列表里会显示这个数字，小的排在前面。",
  ),
  audience: field(z.optional(words), "Whom the lesson is for.", "这节课适合谁。"),
  introduction: field(z.optional(words), "The setting, shown before the first step.", "课程的情境，在开始之前显示。"),
  fixture: field(
    values,
    'The fixture that exercises start from: a conversation of any length. Any text in it may be { "en", "zh" }.',
    '各个练习共同的起点样例，对话长短不限。其中任何文字都可以写成 { "en", "zh" }。',
  ),
  practice: field(
    z.optional(values),
    "A fixture whose responses the practice Server gives in a real call. Without it, the built-in material is used.",
    "真实调用时，练习用的 Server 按这个样例里的响应作答。不写则使用内置的练习材料。",
  ),
  steps: field(z.array(step).check(z.minLength(1)), "The steps, in order.", "各个步骤，按顺序排列。"),
});

/** One text for every reader, or one for each language. */
export type Words = z.infer<typeof words>;
export type Lesson = z.infer<typeof lessonShape>;
export type Step = z.infer<typeof step>;
export type Exercise = z.infer<typeof exercise>;
export type Question = z.infer<typeof question>;
export type MarkQuestion = z.infer<typeof markQuestion>;
export type Role = z.infer<typeof role>;
export type Selector = z.infer<typeof selector>;
export type RepairGoal = z.infer<typeof repairGoal>;

/** Marks are always made first, since a check colours the file. */
export function isBeforeCheck(question: Question): boolean {
  return question.kind === "mark" || question.beforeCheck === true;
}

/** Sorts the lessons of a course. Those without a place come last. */
export function byOrder(a: Lesson, b: Lesson): number {
  return (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE);
}

/** The title in a list of lessons. A teacher says "lesson 2", so the number is shown too. */
export function listedTitleOf({ order, title }: Lesson): Text {
  const { en, zh } = textOf(title);
  return order === undefined ? say(en, zh) : say(`${order}. ${en}`, `第 ${order} 课 ${zh}`);
}

export function textOf(words: Words): Text {
  return typeof words === "string" ? say(words, words) : words;
}

/** The format as a JSON Schema, for an editor's completion and hovers. */
export function lessonSchema(language: Language): object {
  const schema = z.toJSONSchema(lessonShape, {
    target: "draft-7",
    override({ zodSchema, jsonSchema }) {
      const meaning = MEANINGS.get(zodSchema)?.meaning;
      if (meaning) jsonSchema.description = meaning[language];
      // A lesson in the older format is still a good lesson.
      if (jsonSchema.const === LESSON_FORMAT) Object.assign(jsonSchema, { const: undefined, enum: [LESSON_FORMAT, 1] });
    },
  });
  return { ...schema, allowComments: true, allowTrailingCommas: true };
}
