import { say, type Text } from "../../core/base/text";

export const PREDICTION = say("Prediction", "我的预测");
export const RESULT = say("Result", "检查结果");
export const UNCHANGED = say("No value changed", "没有改动任何值");

export const REPAIRED = say("Repaired", "已修好");
export const NOT_REPAIRED = say("Not repaired", "还没修好");

export const OPTIONAL = say(" (optional)", "（选做）");
export const NOT_SAVED = say("Your work is not saved.", "作业没有保存成功。");

export function roundTitle({ number, isExtra, repair }: { number: number; isExtra: boolean; repair?: unknown }): Text {
  if (repair) return say(`Attempt ${number}`, `第 ${number} 次尝试`);
  return isExtra
    ? say(`Round ${number} (extra)`, `第 ${number} 轮（额外）`)
    : say(`Round ${number}`, `第 ${number} 轮`);
}

export function answerTitle(index: number): Text {
  return index === 0
    ? say("First answer (locked)", "最初的回答（已锁定）")
    : say(`Revision ${index}`, `第 ${index} 次修改`);
}
