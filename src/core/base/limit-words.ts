import {
  EDITOR_LIMITS,
  LARGEST_LIMITS,
  MAX_DEPTH,
  MAX_FLAWS,
  MAX_VALUES,
  type Excess,
  type Limits,
  type Refusal,
} from "./limits";
import { say, sentences, type Text } from "./text";

export const EXCESSES: Readonly<Record<Excess, Text>> = {
  "too-deep": say(
    `The brackets nest more than ${MAX_DEPTH} levels deep here.`,
    `这里的括号嵌套超过了 ${MAX_DEPTH} 层。`,
  ),
  "too-wide": say(`There are more than ${MAX_VALUES} values here.`, `这里的值超过了 ${MAX_VALUES} 个。`),
};

/** Why a file was refused and, where its size is the reason, how it can be checked after all. */
export function describeRefusal(reason: Refusal, limits: Limits): Text {
  const { length, messages, values } = limits;
  const tooMuch = (en: string, zh: string): Text => sentences(say(en, zh), adviceFor(limits));
  switch (reason) {
    case "too-long":
      return tooMuch(`The file is larger than ${length / 1e6} MB.`, `文件超过了 ${length / 1e6} MB。`);
    case "too-many":
      return tooMuch(`The file has more than ${messages} messages.`, `文件里的报文超过了 ${messages} 条。`);
    case "too-many-values":
      return tooMuch(`The file has more than ${values} JSON values.`, `文件里的 JSON 值超过了 ${values} 个。`);
    case "too-damaged":
      return say(
        `By this point the file departs from plain JSON in more than ${MAX_FLAWS} places, such as curly quotes or comments.`,
        `到这里为止，文件里不属于标准 JSON 的写法（如中文引号、注释）已超过 ${MAX_FLAWS} 处。`,
      );
    case "binary":
      return say(
        "This is not UTF-8 text: it is a binary file, or UTF-16 saved without a BOM.",
        "这不是 UTF-8 文本：可能是二进制文件，或是保存时没带 BOM 的 UTF-16。",
      );
    default:
      return EXCESSES[reason];
  }
}

export function howToGiveMemory(megabytes: number): Text {
  const option = `--max-old-space-size=${megabytes}`;
  return say(
    `To give Node more memory, set the environment variable NODE_OPTIONS to ${option}.`,
    `要给 Node 更多内存，请把环境变量 NODE_OPTIONS 设为 ${option}。`,
  );
}

function adviceFor(limits: Limits): Text {
  if (limits === LARGEST_LIMITS) return say("Split it, and check each part.", "请把它拆开，分别检查。");
  const most = say("up to 400 MB or a million messages", "最多 400 MB 或一百万条报文");
  if (limits === EDITOR_LIMITS)
    return say(
      `In a terminal, "mcp-roundtrip check" takes ${most.en}.`,
      `请在终端里用 mcp-roundtrip check 检查，它能处理${most.zh}。`,
    );
  return sentences(
    say(`With more memory, ${most.en} can be checked.`, `内存足够时，可以检查${most.zh}。`),
    howToGiveMemory(4096),
  );
}
