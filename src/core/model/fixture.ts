import { isObject, type Json, type JsonObject } from "../base/json";
import type { Span } from "../base/span";
import { listOf, say, type Text } from "../base/text";
import { REVISIONS, type Revision } from "../protocol/revisions";
import type { FixtureKeyName } from "../syntax/fixture-keys";
import type { JsonSource } from "../syntax/source-map";

export const EVIDENCE_STATES = ["design", "fixed", "recorded"] as const;
export type Evidence = (typeof EVIDENCE_STATES)[number];

/** The newest recording format that this release reads and writes. */
export const RECORDING_FORMAT = 2;

/** The keys under which a fixture holds its messages. */
export const MESSAGE_SETTINGS: ReadonlySet<string> = new Set(["request", "response", "messages"]);

export interface FixtureKey {
  readonly meaning: Text;
  /** Completes "it has to be …". */
  readonly wants: Text;
  readonly accepts: (value: Json | undefined) => boolean;
}

/** An item of `varies`. It may begin with the name of a tool or a prompt, or a resource's URI, and then holds for that alone. */
export const VARYING_PATH = /^(?:(?<subject>.+): )?(?<path>(?:result|error)\b.*)$/;

const isText = (value: unknown): value is string => typeof value === "string";
export const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
const TEXT = { wants: say("text in quotes", "带引号的文字"), accepts: isText };
const OBJECT = { wants: say("an object in { }", "用 { } 括起来的对象"), accepts: isObject };
const LIST = { wants: say("a list in [ ]", "用 [ ] 括起来的列表"), accepts: Array.isArray };

function oneOf(choices: readonly string[]): Omit<FixtureKey, "meaning"> {
  const quoted = choices.map((choice) => `"${choice}"`);
  return { wants: listOf(quoted, "or"), accepts: (value) => isText(value) && choices.includes(value) };
}

export const FIXTURE_KEYS: ReadonlyMap<string, FixtureKey> = new Map(
  Object.entries({
    title: { ...TEXT, meaning: say("The name of this fixture.", "这个样例的名称。") },
    task: { ...TEXT, meaning: say("What the user asked for.", "用户想办的事。") },
    permission: {
      meaning: say(
        'What the user allows: "none", one scope, or a list of scopes. The Host enforces it; it is not part of any message.',
        '用户允许做什么："none"、一项权限或一组权限。它由 Host 把关，不属于任何一条报文。',
      ),
      wants: say('"none", a scope such as "read", or a list of scopes', '"none"、"read" 这样的一项权限，或一组权限'),
      accepts: (value: Json | undefined) => scopesOf(value) !== undefined,
    },
    request: { ...OBJECT, meaning: say("The message that asks.", "发出请求的那条报文。") },
    response: { ...OBJECT, meaning: say("The message given as the response.", "作为响应给出的那条报文。") },
    messages: {
      ...LIST,
      meaning: say("Any number of messages, in the order in which they were sent.", "任意多条报文，按传输顺序排列。"),
    },
    tools: {
      ...LIST,
      meaning: say(
        "The tools on offer. Each may list the scopes that it requires.",
        "可用的工具。每个工具可以用 requires 列出所需的权限。",
      ),
    },
    labelArgument: {
      ...TEXT,
      meaning: say("The argument that names the document; doc_id by default.", "指明文档的那个参数，默认是 doc_id。"),
    },
    protocolVersion: {
      ...oneOf(REVISIONS),
      meaning: say("The revision of messages that do not state one.", "报文自己没有写明时所用的协议版本。"),
    },
    evidence: {
      ...oneOf(EVIDENCE_STATES),
      meaning: say(
        "Where the messages come from: a design, fixed material, or a recording.",
        "报文的来历：设计草稿、固定材料或录制记录。",
      ),
    },
    expect: {
      meaning: say("The errors that this fixture is meant to show.", "这个样例有意展示的错误。"),
      wants: say("a list of rule names", "规则名称的列表"),
      accepts: isTextList,
    },
    varies: {
      meaning: say(
        "The places in a response that may differ when the file is tested against a real Server, such as a time.",
        "用真实的 Server 测试这个文件时，响应里允许不一样的位置，比如时间。",
      ),
      wants: say(
        'a list of paths that begin with result or error, such as ["result.content[0].text"]',
        '以 result 或 error 开头的路径的列表，例如 ["result.content[0].text"]',
      ),
      accepts: (value: Json | undefined) => isTextList(value) && value.every((path) => VARYING_PATH.test(path)),
    },
    exercise: {
      ...TEXT,
      meaning: say(
        "Marks a lesson's step. The editor holds its verdicts back until you have predicted them.",
        "表示这是课程中的一步。先做预测，编辑器才显示检查结果。",
      ),
    },
    recording: {
      meaning: say("How this recording was made.", "这份录制记录是怎样得到的。"),
      wants: say(
        `an object whose "format" is at most ${RECORDING_FORMAT}; a newer format needs a newer MCP Roundtrip`,
        `"format" 不大于 ${RECORDING_FORMAT} 的对象；更新的格式需要更新版本的 MCP Roundtrip`,
      ),
      accepts: (value: Json | undefined) =>
        isObject(value) && !(typeof value.format === "number" && value.format > RECORDING_FORMAT),
    },
  } satisfies Record<FixtureKeyName, FixtureKey>),
);

export interface Setting {
  readonly value: Json | undefined;
  readonly source: JsonSource;
  readonly keySpan: Span;
  /** False where a mistake in the JSON, or a second copy of the key, leaves the value in doubt. */
  readonly isReadable: boolean;
}

/** What a file says beside its messages. A setting that is unreadable or of the wrong type counts as absent. */
export interface Fixture {
  /** Every key as it is written, known or not. */
  readonly settings: ReadonlyMap<string, Setting>;
  readonly title?: string;
  readonly task?: string;
  /** The granted scopes: empty for `none`, undefined where the file does not say. */
  readonly permission?: readonly string[];
  readonly tools?: readonly Json[];
  readonly labelArgument: string;
  readonly protocolVersion?: Revision;
  readonly evidence?: Evidence;
  readonly expect?: readonly string[];
  readonly varies?: readonly string[];
  readonly recording?: JsonObject;
}

/** Reads `permission` or a tool's `requires`. */
export function scopesOf(value: Json | undefined): readonly string[] | undefined {
  const scopes = isText(value) ? [value] : value;
  return isTextList(scopes) ? scopes.filter((scope) => !isNone(scope)) : undefined;
}

/** If `"None"` were read as the name of a scope, it would allow what was meant to be denied. */
function isNone(scope: string): boolean {
  return scope.normalize("NFKC").trim().toLowerCase() === "none";
}
