import { say, sentences, type Text } from "../base/text";
import type { Evidence } from "../model/fixture";
import type { Transcript } from "../model/transcript";

export const EVIDENCE_WORDS: Readonly<Record<Evidence, { name: Text; meaning: Text }>> = {
  design: {
    name: say("Design", "设计草稿"),
    meaning: say("A sketch of messages that someone plans to send.", "这是打算发送的报文草稿。"),
  },
  fixed: {
    name: say("Fixed material", "固定材料"),
    meaning: say("Given text was compared; no Server was contacted.", "只比对了给定的文字，没有连接任何 Server。"),
  },
  recorded: {
    name: say("Recorded", "录制记录"),
    meaning: say(
      "The file says that it records what really happened. This tool cannot confirm that.",
      "文件注明它记录的是真实发生的事，本工具无法核实。",
    ),
  },
};

const UNKNOWN = {
  name: say("Unknown", "未知"),
  meaning: say("The file was not read, so nothing is claimed about it.", "文件没有读取，所以无法判断。"),
};

export function shownEvidence(layout: Pick<Transcript, "evidence" | "isEvidenceKnown">): Evidence | undefined {
  return layout.isEvidenceKnown ? layout.evidence : undefined;
}

export function wordsOfEvidence(evidence: Evidence | undefined): { name: Text; meaning: Text } {
  return evidence ? EVIDENCE_WORDS[evidence] : UNKNOWN;
}

export function evidenceSentence(evidence: Evidence | undefined): Text {
  const { name, meaning } = wordsOfEvidence(evidence);
  return sentences(say(`Evidence: ${name.en}.`, `证据状态：${name.zh}。`), meaning);
}
