// A task's state, in the core protocol of 2025-11-25 and in the tasks extension of 2026-07-28.
import {
  choice,
  having,
  INTEGER,
  MODERN_ONLY,
  object,
  optional,
  required,
  STRING,
  type Fields,
  type Plain,
  type Revisions,
  type Shape,
  type Union,
} from "../shape";
import { result, TASK_ID } from "./metadata";

export const CORE_TASKS: Revisions = ["2025-11-25"];

const LIFETIME: Plain = { types: ["integer", "null"] };

const TTL = required(
  LIFETIME,
  "For how many milliseconds after its creation the task is kept. null means no limit.",
  "任务自创建起保留多少毫秒。null 表示不限。",
  CORE_TASKS,
);

const POLL_INTERVAL = optional(
  INTEGER,
  "How many milliseconds to wait before asking again.",
  "建议隔多少毫秒再查询一次。",
  CORE_TASKS,
);

export const TASK_FIELDS: Fields = {
  taskId: TASK_ID,
  status: required(
    choice("working", "input_required", "completed", "failed", "cancelled"),
    "How far the task has got. completed, failed and cancelled are final.",
    "任务当前的状态。completed、failed 和 cancelled 是最终状态。",
  ),
  statusMessage: optional(STRING, "The status in words.", "对当前状态的文字说明。"),
  createdAt: required(STRING, "When the task was created, in ISO 8601.", "任务的创建时间，采用 ISO 8601 格式。"),
  lastUpdatedAt: required(
    STRING,
    "When the task last changed, in ISO 8601.",
    "任务最近一次变化的时间，采用 ISO 8601 格式。",
  ),
  ttl: TTL,
  ttlMs: { ...TTL, revisions: MODERN_ONLY, requiredIn: MODERN_ONLY },
  pollInterval: POLL_INTERVAL,
  pollIntervalMs: { ...POLL_INTERVAL, revisions: MODERN_ONLY },
};

export const TASK = object(TASK_FIELDS);

export const TASK_PARAMS: Fields = {
  task: optional(
    object({ ttl: optional(INTEGER, "For how many milliseconds the task should be kept.", "希望任务保留多少毫秒。") }),
    "Asks to run this as a task: the response names the task, and the result is fetched later.",
    "要求作为任务运行：响应只给出任务，结果稍后再取。",
    CORE_TASKS,
  ),
};

const TASK_CREATED = result({
  task: required(
    TASK,
    "The task that was started. It is a receipt, not the result.",
    "已创建的任务。它只是回执，还不是结果。",
  ),
});

export function orTask(complete: Shape): Union {
  return { branches: [having("task", TASK_CREATED, CORE_TASKS)], otherwise: complete };
}
