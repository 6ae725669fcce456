// What the params and results of all methods have in common: `_meta` and `resultType`.
import { REVISIONS } from "../revisions";
import {
  changedIn,
  ID,
  MODERN_ONLY,
  OBJECT,
  object,
  openChoice,
  optional,
  required,
  STRING,
  type Field,
  type Fields,
  type Plain,
} from "../shape";
import { CLIENT_CAPABILITIES } from "./capabilities";
import { IMPLEMENTATION, LOG_LEVEL, META } from "./common";

export const VERSION = openChoice(...REVISIONS.toReversed());

export const TASK_ID = required(
  STRING,
  "Names one task. It is chosen by whoever runs the task, and is not a request id.",
  "任务的编号，由执行任务的一方指定，不是请求编号。",
);

export const SUBSCRIPTION_ID = optional(
  ID,
  "The id of the subscriptions/listen request that this belongs to.",
  "这条报文所属的 subscriptions/listen 请求的编号。",
  MODERN_ONLY,
);

const RELATED_TASK: Fields = {
  "io.modelcontextprotocol/related-task": optional(
    object({ taskId: TASK_ID }),
    "The task that this message belongs to.",
    "这条报文所属的任务。",
    ["2025-11-25"],
  ),
};

const REQUEST_META: Field = {
  ...optional(
    object({
      "io.modelcontextprotocol/protocolVersion": required(
        VERSION,
        "The revision of MCP that this request, and so its response, follows.",
        "这条请求及其响应所遵循的 MCP 协议版本。",
        MODERN_ONLY,
      ),
      "io.modelcontextprotocol/clientCapabilities": required(
        CLIENT_CAPABILITIES,
        "What the Client can do for this request; {} means nothing extra. A capability is not a permission.",
        "Client 在这次请求中具备的能力；{} 表示没有额外能力。能力不等于权限。",
        MODERN_ONLY,
      ),
      "io.modelcontextprotocol/clientInfo": optional(
        IMPLEMENTATION,
        "How the Client introduces itself. It is no proof of identity.",
        "Client 的自我介绍，不能作为身份证明。",
        MODERN_ONLY,
      ),
      "io.modelcontextprotocol/logLevel": optional(
        LOG_LEVEL,
        "Asks for log messages of this level and above while the request runs.",
        "要求在处理这条请求期间发送这一级别及以上的日志。",
        MODERN_ONLY,
      ),
      progressToken: optional(
        ID,
        "Asks for progress notifications, which will carry this token.",
        "要求对方报告进度，进度通知会带上这个标记。",
      ),
      ...RELATED_TASK,
    }),
    "Information about the request itself. From 2026-07-28 it states the revision and the Client's capabilities.",
    "关于请求本身的信息。从 2026-07-28 起，协议版本和 Client 的能力写在这里。",
  ),
  requiredIn: MODERN_ONLY,
};

const INPUT_META: Field = { ...META, shape: changedIn("2026-07-28", REQUEST_META.shape, OBJECT), revisions: REVISIONS };

export const RESULT_META_FIELDS: Fields = {
  "io.modelcontextprotocol/serverInfo": optional(
    IMPLEMENTATION,
    "How the Server introduces itself. It is no proof of identity.",
    "Server 的自我介绍，不能作为身份证明。",
    MODERN_ONLY,
  ),
  ...RELATED_TASK,
};

export const RESULT_META = meta(RESULT_META_FIELDS);

const NOTIFICATION_META = meta({ "io.modelcontextprotocol/subscriptionId": SUBSCRIPTION_ID, ...RELATED_TASK });

const RESULT_TYPE = required(
  openChoice("complete", "input_required", "task"),
  "The kind of result: final (complete), a call for more input (input_required), or an extension's, such as task. complete does not say that the work went well.",
  "结果的种类：最终结果（complete）、还需要补充输入（input_required），或扩展定义的种类（如 task）。complete 不代表执行成功。",
  MODERN_ONLY,
);

export function requestParams(fields: Fields = {}): Plain {
  return object({ ...fields, _meta: REQUEST_META });
}

export function notificationParams(fields: Fields = {}): Plain {
  return object({ ...fields, _meta: NOTIFICATION_META });
}

export function result(fields: Fields = {}, _meta = RESULT_META): Plain {
  return object({ resultType: RESULT_TYPE, ...fields, _meta });
}

/** The params of a Server's request. In 2026-07-28 it travels inside a result, and its `_meta` has no set keys. */
export function inputParams(fields: Fields = {}): Plain {
  return object({ ...fields, _meta: INPUT_META });
}

/** A Client's answer to such a request, which never has a `resultType`. */
export function inputResult(fields: Fields): Plain {
  return object({ ...fields, _meta: meta(RELATED_TASK) });
}

function meta(fields: Fields): Field {
  return { ...META, shape: object(fields), revisions: REVISIONS };
}
