// The steps of a lesson about one Server. Each is made only where the source has the material for it.

import { CheckedFile } from "../../core";
import { asArray, asObject, asString, isObject, valueAt, type Json, type JsonObject } from "../../core/base/json";
import { say, sentences, shorten, type Text } from "../../core/base/text";
import { checksOf, textOfFixture } from "../lesson/exercise";
import type { Exercise, Step } from "../lesson/format";
import { differences, withValues } from "../lesson/values";
import { argumentsOf, conversationOf, type Sample } from "./samples";

const MOST_CARDS = 5;
const ARGUMENTS = "request.params.arguments";

const FORM_IS_NOT_TRUTH = say(
  "The checks show that the messages are well formed and belong together. They do not show that the content is true.",
  "检查只能说明报文格式正确、彼此对应，不能说明内容是真的。",
);

/** Text from the source as code in a sentence. */
function code(text: string): string {
  return `\`${plain(text, 80)}\``;
}

export function plain(text: string, limit: number): string {
  return shorten(text.replaceAll("`", "'").replace(/\s+/g, " ").trim(), limit);
}

const nameOf = ({ subject, method }: Sample): string => code(subject ?? method);

function changeTo(field: string, value: Json): Text {
  const [name, json] = [code(field), code(JSON.stringify(value))];
  return say(`Change the request's ${name} to ${json}.`, `把请求里的 ${name} 改成 ${json}。`);
}

function then(first: Text, en: string, zh: string): Text {
  return sentences(first, say(en, zh));
}

/** The checks that say something about this file. */
function exerciseOn(fixture: JsonObject, change?: JsonObject): Exercise {
  const verdicts = checksOf(textOfFixture(fixture));
  const applying = (["permission", "label"] as const).filter((name) => verdicts?.[name].state !== "unchecked");
  return { ...(change && { change }), ...(applying.length < 2 && { checks: ["structure", "id", ...applying] }) };
}

export function toolsStep(tools: readonly JsonObject[]): Step | undefined {
  const described = new Map(
    tools.map(({ name, description }) => [plain(asString(description) ?? "", 200), asString(name) ?? ""]),
  );
  described.delete("");
  const chosen = [...described].slice(0, MOST_CARDS);
  if (chosen.length < 2) return undefined;
  const places = chosen
    .map(([, name]) => name)
    .sort()
    .map((name, index) => ({ id: `tool-${index + 1}`, text: code(name) }));
  // In the order of their length, so that a card's position tells nothing.
  const cards = chosen
    .sort(([a], [b]) => a.length - b.length)
    .map(([text, name], index) => ({
      id: `card-${index + 1}`,
      text,
      answer: places.find((place) => place.text === code(name))?.id,
    }));
  return {
    id: "tools",
    title: say("What it offers", "它提供什么"),
    instruction: say(
      "A Server lists its tools, each with a name and a description. A model chooses a tool by reading these, as you will now.",
      "Server 会列出自己的工具，每个工具都有名称和说明。模型就是读着这些文字来挑工具的，现在请你也试一试。",
    ),
    questions: [
      {
        kind: "sort",
        id: "which",
        prompt: say("Which tool has this description?", "这段说明是哪个工具的？"),
        cards,
        places,
      },
    ],
    takeaway: say(
      "A description is the Server's own claim. Listing a tool does not run it.",
      "说明只是 Server 自己的说法。列出一个工具，不等于执行过它。",
    ),
    figure: { model: true },
  };
}

export function readingStep(main: Sample, other: Sample | undefined): Step {
  const name = nameOf(main);
  const at = other ? "messages[2]" : "request";
  const given = Object.keys(argumentsOf(main));
  return {
    id: "reading",
    title: say("Read the messages", "读懂报文"),
    instruction: say(
      `The Client sends a request, and the Server sends a response. Find the request for ${name}.`,
      `Client 发出请求，Server 给出响应。请找到 ${name} 的那条请求。`,
    ),
    exercise: { checks: [], ...(other && { fixture: conversationOf([other, main]) }) },
    questions: [
      {
        kind: "mark",
        id: "parts",
        prompt: say("Mark each of these.", "请标出下面各项。"),
        roles: [
          { id: "request-id", text: say("Its request id", "它的请求编号"), answer: [`${at}.id`] },
          ...(given.length === 0
            ? []
            : [
                {
                  id: "argument",
                  text: say("One of its arguments", "它的一个参数"),
                  answer: given.map((key) => `${at}.params.arguments.${key}`),
                },
              ]),
          {
            id: "response",
            text: say("Its response", "它的响应"),
            target: "message",
            answer: [{ responseTo: at }],
            feedback: say("A response has the same `id` as its request.", "响应的 `id` 与它的请求相同。"),
          },
        ],
      },
    ],
    takeaway: say(
      "A response does not repeat what was asked. Only its `id` says which request it belongs to.",
      "响应不会重复请求的内容，只有 `id` 能说明它属于哪条请求。",
    ),
  };
}

export function callStep(main: Sample): Step {
  const predict = say(
    `Predict the checks on this request for ${nameOf(main)}.`,
    `这是一条 ${nameOf(main)} 的请求，请预测各项检查的结果。`,
  );
  return {
    id: "first-call",
    title: say("One round trip", "一次往返"),
    instruction: main.canSend
      ? then(
          predict,
          "Then send it. A stand-in responds from the stored material, so nothing real is touched.",
          "然后把它发出去。给出响应的是一个替身，它只用存好的材料，不会动到真实的系统。",
        )
      : predict,
    exercise: { ...exerciseOn(main.fixture), ...(main.canSend && { realCall: true }) },
    takeaway: FORM_IS_NOT_TRUTH,
  };
}

/** `other` is a call of the same tool that differs in one argument. */
export function otherArgumentStep(main: Sample, other: Sample | undefined): Step | undefined {
  const [difference] = other ? differences(argumentsOf(main), argumentsOf(other)) : [];
  if (difference?.after === undefined) return undefined;
  return {
    id: "other-argument",
    title: say("Ask for something else", "换一个参数"),
    instruction: then(
      changeTo(difference.path, difference.after),
      "Predict, send it, and compare the two responses.",
      "先预测，再发送，然后比较两个响应。",
    ),
    exercise: {
      ...exerciseOn(main.fixture, { [`${ARGUMENTS}.${difference.path}`]: difference.after }),
      realCall: true,
    },
    questions: [
      {
        kind: "text",
        id: "compare",
        prompt: say(
          "Which response fits the new request? How can you tell?",
          "哪个响应符合新的请求？你是怎么看出来的？",
        ),
      },
    ],
    takeaway: say(
      "The response in the file is fixed text, and stays as it was. Only sending the request gets a response to it.",
      "文件里的响应是固定的文字，不会跟着变。只有把请求发出去，才能得到针对它的响应。",
    ),
  };
}

export function schemaStep(main: Sample): Step | undefined {
  for (const [name, value] of Object.entries(argumentsOf(main))) {
    const other = ofAnotherType(value);
    const change = { [`${ARGUMENTS}.${name}`]: other };
    if (checksOf(textOfFixture(withValues(main.fixture, change)))?.structure.state !== "fail") continue;
    const type = valueAt(asArray(main.fixture.tools)?.[0], ["inputSchema", "properties", name, "type"]);
    const rule =
      typeof type === "string" &&
      say(
        `Here ${code(name)} has to be of the type ${code(type)}.`,
        `这里的 ${code(name)} 必须是 ${code(type)} 类型。`,
      );
    return {
      id: "argument",
      title: say("Another kind of value", "换一种值"),
      instruction: then(changeTo(name, other), "Then predict.", "然后预测。"),
      exercise: exerciseOn(main.fixture, change),
      ...(main.fixture.tools && {
        hint: say("Look at `inputSchema`, under `tools`.", "看看 `tools` 里的 `inputSchema`。"),
      }),
      takeaway: then(
        rule || say("This value is not allowed here.", "这里不允许这个值。"),
        "A number in quotes is text, and a number without them is not.",
        "数字加上引号就成了文字，不加引号就不是文字。",
      ),
    };
  }
  return undefined;
}

function ofAnotherType(value: Json | undefined): Json {
  if (typeof value === "string") return 42;
  return isObject(value) || Array.isArray(value) ? "all" : JSON.stringify(value);
}

export function idStep({ fixture, request }: Sample): Step {
  const id = typeof request.id === "number" ? (request.id === 8 ? 9 : 8) : "another";
  return {
    id: "request-id",
    title: say("Another id", "换一个编号"),
    instruction: then(changeTo("id", id), "Leave the response as it is, and predict.", "响应保持不变，然后预测。"),
    exercise: exerciseOn(fixture, { "request.id": id }),
    takeaway: say(
      "The content still looks right, but this response belongs to another request.",
      "内容看上去还是对的，但这条响应属于另一条请求。",
    ),
  };
}

export function failureStep(failure: Sample | undefined): Step | undefined {
  if (!failure) return undefined;
  const sign = asObject(failure.response.error) ? "`error`" : "`isError`";
  return {
    id: "another-call",
    title: say("Another request", "另一条请求"),
    instruction: say(
      `Read this request for ${nameOf(failure)} and its response, and predict.`,
      `请读一读这条 ${nameOf(failure)} 的请求和它的响应，然后预测。`,
    ),
    exercise: { fixture: failure.fixture, ...exerciseOn(failure.fixture) },
    questions: [
      {
        kind: "choice",
        id: "outcome",
        prompt: say("Did the Server do what was asked?", "Server 把事情办成了吗？"),
        options: [
          {
            id: "a",
            text: say("Yes: no check failed.", "办成了：没有一项检查不通过。"),
            confusion: say("A well-formed response taken for a success", "把格式正确当成了调用成功"),
            feedback: say(`Look for ${sign} in the response.`, `请在响应里找一找 ${sign}。`),
          },
          { id: "b", text: say("No: it reports a failure.", "没办成：它报告了失败。") },
          {
            id: "c",
            text: say("The messages do not tell.", "从报文里看不出来。"),
            confusion: say("A reported failure taken for an unknown outcome", "把已经报告的失败当成了结果未知"),
            feedback: say(`They do, with ${sign}.`, `看得出来，响应里有 ${sign}。`),
          },
        ],
        answer: ["b"],
      },
    ],
    takeaway: say(
      `A failure comes in a well-formed response too. A Client has to look for ${sign}.`,
      `失败也是用格式正确的响应来报告的。Client 必须留意 ${sign}。`,
    ),
  };
}

export function asItStandsStep(fixture: JsonObject): Step {
  const findings = new CheckedFile(textOfFixture(fixture)).findings().filter(({ severity }) => severity !== "info");
  const found = findings.map(({ rule, title }) =>
    say(`${plain(title.en, 200)} (${code(rule)}).`, `${plain(title.zh, 200)}（${code(rule)}）。`),
  );
  return {
    id: "as-it-stands",
    title: say("One round trip", "一次往返"),
    instruction: say("Read the messages, and predict the checks.", "请读一读报文，然后预测各项检查的结果。"),
    exercise: exerciseOn(fixture),
    takeaway: found.length > 0 ? sentences(...found) : FORM_IS_NOT_TRUTH,
  };
}

export const CLOSING_STEP: Step = {
  id: "own-words",
  title: say("In your own words", "用自己的话说"),
  instruction: say(
    "Someone you know is about to use this Server for the first time.",
    "有人马上要第一次使用这个 Server，想听听你的建议。",
  ),
  questions: [
    {
      kind: "text",
      id: "advice",
      prompt: say(
        "What can they ask of it, and what should they check before they trust a response?",
        "他可以让它做什么？在相信一条响应之前，应当先核对什么？",
      ),
    },
  ],
};
