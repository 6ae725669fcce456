import { asObject, asString, valueAt, type JsonObject } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say } from "../base/text";
import { lookupTool, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { contrast, opening } from "../lint/session-examples";
import { THE_REQUEST } from "../lint/shared-wording";
import { sightingOf } from "../lint/violations";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { declaredInHandshake, declares } from "../pairing/declarations";
import { MAY_BECOME_TASKS } from "../pairing/link";
import { paramsOf, responseTo, sent } from "../pairing/session-facts";
import { statesOfTasks } from "../pairing/task-states";
import { RELATED_TASK_KEY } from "../protocol/meta-keys";
import { otherSide } from "../protocol/revisions";
import { validateMessage } from "../protocol/validate";
import { isSuspicion } from "../schema/violation";
import { FIELD_RULES } from "./fields";

const taskSupportMismatch: Rule = {
  name: "task-support-mismatch",
  severity: "error",
  suppressedBy: FIELD_RULES,
  source: specification("2025-11-25", "basic/utilities/tasks#tool-level-negotiation"),
  title: say("A call and its tool disagree about running as a task", "是否作为任务运行，调用与工具的约定不一致"),
  why: say(
    "In 2025-11-25 execution.taskSupport says whether a tool must, may or (by default) may not be called as a task. If a request is accepted as a task, its response holds the task, not the final result.",
    "在 2025-11-25 版里，execution.taskSupport 规定一个工具必须、可以还是（默认）不可以作为任务调用。作为任务被接受的请求，应当先返回任务，而不是最终结果。",
  ),
  doesNotProve: say("It does not show whether the work was started.", "它不能说明操作有没有开始。"),
  next: say("Read the tool's execution.taskSupport.", "请查看这个工具的 execution.taskSupport。"),
  examples: contrast(undefined, "optional", (taskSupport) => [
    ...opening({ tools: {}, tasks: { requests: { tools: { call: {} } } } }),
    request(1, "tools/list"),
    response(1, { tools: [{ ...lookupTool(), execution: { taskSupport } }] }),
    request(2, "tools/call", { name: "lookup_rule", task: {} }),
  ]),
};

const taskResultInvalid: Rule = {
  name: "task-result-invalid",
  severity: "error",
  check: "structure",
  suppressedBy: FIELD_RULES,
  source: specification("2025-11-25", "basic/utilities/tasks#result-retrieval"),
  title: say("The response to tasks/result is not the task's result", "tasks/result 返回的不是这个任务的结果"),
  why: say(
    "tasks/result returns just what the original request would have, and names its task in _meta, since nothing else in the result does.",
    "tasks/result 返回的应当正是原请求本来会得到的结果，并且要在 _meta 里写明属于哪个任务，因为结果的其他部分都不含这个信息。",
  ),
  doesNotProve: say("The task itself may have gone well.", "任务本身可能是顺利完成的。"),
  next: say(
    `Return the stored result, with ${RELATED_TASK_KEY} added to its _meta.`,
    `请返回保存下来的结果，并在 _meta 里加上 ${RELATED_TASK_KEY}。`,
  ),
  examples: contrast<JsonObject>({}, { [RELATED_TASK_KEY]: { taskId: "t1" } }, (_meta) => [
    request(1, "tasks/result", { taskId: "t1" }),
    response(1, { content: [], _meta }),
  ]),
};

export const taskRequestsFamily: RuleFamily = {
  name: "task-requests",
  title: say("Requests that run as tasks", "作为任务运行的请求"),
  layer: "session",
  rules: [taskSupportMismatch, taskResultInvalid],
  checkSession(session, context) {
    for (const method of MAY_BECOME_TASKS) {
      const requests = sent(session, method);
      const receiver = requests[0] && declaredInHandshake(session, otherSide(requests[0].sender));
      if (!receiver || !declares(receiver, ["tasks", "requests", ...method.split("/")])) continue;
      for (const asked of requests) if (asked.revision === "2025-11-25") checkSupport(asked, context);
    }
    if (session.byMethod.has("tasks/result")) checkResults(session, context);
  },
};

function checkSupport(about: Message, context: RuleContext): void {
  const params = paramsOf(about);
  if (!params) return;
  const tool = about.exchange?.offer?.listed;
  const support = tool && (asObject(tool.definition.execution)?.taskSupport ?? "forbidden");
  const response = responseTo(about);

  if (support === (params.task ? "forbidden" : "required")) {
    const name = quote(params.name);
    const message = params.task
      ? say(
          `${name} is called as a task, which its definition does not allow.`,
          `${name} 被作为任务调用，但它的定义不允许这样做。`,
        )
      : say(
          `${name} has to be called as a task, but the request has no task.`,
          `${name} 必须作为任务调用，但请求里没有 task。`,
        );
    context.report({
      rule: taskSupportMismatch,
      about,
      at: ["params", params.task ? "task" : "name"],
      message,
      cause: name,
    });
  } else if (params.task && response?.result && !response.result.task && !response.result.isError) {
    // With no list in the file, the tool may be one that takes no tasks.
    if (about.method === "tools/call" && !tool) return;
    const message = say(
      "The request asked for a task, but the result holds none.",
      "请求要求作为任务运行，结果里却没有 task。",
    );
    context.report({
      rule: taskSupportMismatch,
      about: response,
      at: ["result"],
      message,
      related: [{ at: atToken(about.source, ["params", "task"]), message: THE_REQUEST }],
      cause: about.method,
    });
  }
}

function checkResults(session: Session, context: RuleContext): void {
  const creations = statesOfTasks(session).filter(({ isCreation }) => isCreation);
  const methods = new Map(creations.map(({ taskId, about }) => [`${about.sender} ${taskId}`, about.method]));
  for (const asked of sent(session, "tasks/result")) {
    const [about, taskId] = [responseTo(asked), asString(paramsOf(asked)?.taskId)];
    if (!about?.result || taskId === undefined || isMasked(taskId)) continue;
    if ((about.revision ?? "2025-11-25") !== "2025-11-25") continue;

    const { value, source } = about;
    const method = methods.get(`${about.sender} ${taskId}`);
    const violations = validateMessage({ value, kind: "response", method, revision: "2025-11-25" });
    const violation = violations.find((candidate) => !isSuspicion(candidate));
    const path = ["result", "_meta", RELATED_TASK_KEY, "taskId"];
    if (violation) {
      context.report({ rule: taskResultInvalid, ...sightingOf(violation, value, source, context.transcript), about });
    } else if (valueAt(value, path) !== taskId) {
      const message = say(
        `The result does not name the task ${quote(taskId)} under ${RELATED_TASK_KEY} in its _meta.`,
        `结果没有在 _meta 的 ${RELATED_TASK_KEY} 里写明任务 ${quote(taskId)}。`,
      );
      context.report({ rule: taskResultInvalid, about, at: path, message, cause: "unnamed" });
    }
  }
}
