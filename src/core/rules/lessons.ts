import { say } from "../base/text";
import type { RuleFamily } from "../lint/family";
import { CONVENTION, type Rule } from "../model/rule";

const ABOUT_THE_LESSON = {
  source: CONVENTION,
  doesNotProve: say(
    "It is about how the lesson is written, and says nothing about a Server or a student's work.",
    "这只关系到课程文件的写法，与 Server 和学生的作业无关。",
  ),
};

const lessonInvalid: Rule = {
  name: "lesson-invalid",
  severity: "error",
  ...ABOUT_THE_LESSON,
  title: say("A lesson's field cannot be used", "课程文件里的字段无法使用"),
  why: say(
    "A field is missing, unknown or of the wrong type, or it names something that the lesson does not have.",
    "字段缺失、不认识、类型不对，或者指向了课程里不存在的内容。",
  ),
  next: say("Hover over the field to see what it is for.", "把鼠标停在字段名上，看看它是做什么用的。"),
};

const lessonStepUnsolvable: Rule = {
  name: "lesson-step-unsolvable",
  severity: "error",
  ...ABOUT_THE_LESSON,
  title: say("A step cannot be done as it is written", "这一步按现在的写法做不了"),
  why: say(
    "The step's file was built and tried with the lesson's own answer. A student would find nothing to do, or no way to get it right.",
    "已经生成这一步的文件，并用课程自己的答案试做了一遍。学生要么无事可做，要么怎么做都不对。",
  ),
  next: say("Start the lesson, and look at the file that this step gives.", "开始上课，看看这一步给出的文件。"),
};

const lessonErrorHidden: Rule = {
  name: "lesson-error-hidden",
  severity: "warning",
  ...ABOUT_THE_LESSON,
  title: say("A step's file has an error that the step passes over", "这一步的文件里有一个错误，题目却没有涉及"),
  why: say(
    "Students see the error underlined, but are not asked to predict, mark or repair it. They may take a faulty message for a good one.",
    "学生会看到这个错误被标出来，题目却没有让他们预测、标记或修改它。他们可能把有错的报文当成对的。",
  ),
  next: say(
    "Remove the error, ask about it, or name its rule in the step's text.",
    "去掉这个错误，或者就它提问，或者在这一步的文字里写出它的规则名称。",
  ),
};

const lessonLikelyMistake: Rule = {
  name: "lesson-likely-mistake",
  severity: "warning",
  ...ABOUT_THE_LESSON,
  title: say("This is probably not what the lesson means", "这里多半不是课程的本意"),
  why: say(
    "The lesson opens, but this value has no effect, or disagrees with another part of the lesson.",
    "课程可以打开，但这个值不起作用，或者与课程的其他部分矛盾。",
  ),
  next: say("Correct the value, or leave it out.", "改正这个值，或者把它去掉。"),
};

/** The core cannot build a lesson's steps, so these are reported by the function given as `inspectLesson`. */
export const lessonsFamily: RuleFamily = {
  name: "lessons",
  title: say("Lessons", "课程文件"),
  layer: "text",
  rules: [lessonInvalid, lessonStepUnsolvable, lessonErrorHidden, lessonLikelyMistake],
};
