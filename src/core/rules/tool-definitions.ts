import { asObject, asString, objectsIn, pathName, type Json, type JsonObject, type Path } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say, type Text } from "../base/text";
import { lookupTool } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atValue } from "../lint/place";
import { cacheable, contrast, modernRequest } from "../lint/session-examples";
import { aboutTool, sightingInTool } from "../lint/violations";
import { fixtureFor, type Message } from "../model/conversation";
import { specification, type Example, type Rule, type Severity } from "../model/rule";
import { fixturesIn } from "../model/transcript";
import { resultsOf } from "../pairing/session-facts";
import { isModernRevision, type Revision } from "../protocol/revisions";
import { hasDefaultDialect } from "../schema/dialects";
import { headerProblems } from "../schema/header-annotations";
import { problemsOfSchema } from "../schema/problems";
import type { JsonSource } from "../syntax/source-map";

const listing = (...tools: JsonObject[]): Example => [modernRequest(1, "tools/list"), cacheable(1, { tools })];
const withArgument = (schema: JsonObject): Example =>
  listing({ name: "lookup_rule", inputSchema: { type: "object", properties: { doc_id: schema } } });

export const toolNameInvalid: Rule = {
  name: "tool-name-invalid",
  severity: "warning",
  source: specification("2026-07-28", "server/tools#tool-names"),
  title: say("A tool's name is unusual or taken", "工具的名称不合惯例或重名"),
  why: say(
    "A name should be unique on its Server, and 1 to 128 ASCII letters, digits, _, - or dots. Hosts and models often refuse any other.",
    "名称在同一个 Server 里应当唯一，由 1 到 128 个 ASCII 字母、数字、_、- 或 . 组成。其他名称常常会被 Host 或模型拒绝。",
  ),
  doesNotProve: say(
    "Some Hosts accept any name, and two Servers may share one.",
    "有些 Host 什么名称都接受；不同的 Server 也可以有同名的工具。",
  ),
  next: say("Put the name that people read into title.", "给人看的名称（比如中文名）请写在 title 里。"),
  examples: contrast("look up rule", "lookup_rule", (name) => listing({ ...lookupTool(), name })),
};

const toolSchemaInvalid: Rule = {
  name: "tool-schema-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic#schema-validation"),
  title: say("A tool's schema is not valid JSON Schema", "工具的 schema 不是合格的 JSON Schema"),
  why: say(
    "The Host hands the schema to a model and checks values against it. If it cannot read the schema, it may drop the tool, or the whole list.",
    "Host 要把 schema 交给模型，还要用它来检查取值。读不懂的 schema 可能让这个工具甚至整份清单都无法使用。",
  ),
  doesNotProve: say("The tool's own code may work.", "工具自己的程序可能是正常的。"),
  next: say(
    "Is a programming language's word used, such as str for string? Without $schema, the dialect is 2020-12.",
    "是不是用了编程语言里的写法，比如把 string 写成了 str？没有 $schema 时，按 2020-12 版来读。",
  ),
  examples: contrast("str", "string", (type) => withArgument({ type })),
};

const toolSchemaOutsideRef: Rule = {
  name: "tool-schema-outside-ref",
  severity: "warning",
  source: specification("2026-07-28", "basic#ref-resolution"),
  title: say("A tool's schema points outside itself", "工具的 schema 引用了外部内容"),
  why: say(
    "A Client does not fetch a $ref from the network, and should refuse a schema that it cannot resolve.",
    "Client 不会联网获取 $ref 指向的内容；解析不了的 schema，它应当拒绝。",
  ),
  doesNotProve: say(
    "The address was not fetched, so what it holds is unchecked.",
    "这个地址没有被访问过，它的内容未检查。",
  ),
  next: say("Copy the definition into $defs, and refer to it there.", "请把定义复制到 $defs 里，再引用它。"),
  examples: contrast<JsonObject>({ $ref: "https://example.com/doc-id.json" }, { type: "string" }, withArgument),
};

const toolHeaderInvalid: Rule = {
  name: "tool-header-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "server/tools#x-mcp-header"),
  title: say("An x-mcp-header that cannot become a header", "x-mcp-header 无法变成 HTTP 头"),
  why: say(
    "x-mcp-header copies an argument into an HTTP header. It needs a unique header name, on a string, integer or boolean that is reached through properties alone. Over HTTP a Client drops a tool that breaks this.",
    "x-mcp-header 会把参数复制到 HTTP 头里。它的名称必须合法且不重复，只能标在仅通过 properties 就能到达的 string、integer 或 boolean 参数上。通过 HTTP 连接时，Client 会丢弃不符合的工具。",
  ),
  doesNotProve: say("Over stdio a Client may ignore the annotation.", "通过 stdio 连接时，Client 可以忽略这个标注。"),
  next: say(
    "Does a gateway need this argument in a header? If not, remove the annotation.",
    "网关真的需要从 HTTP 头里读这个参数吗？不需要就去掉标注。",
  ),
  examples: contrast("Doc Id", "Doc-Id", (name) => withArgument({ type: "string", "x-mcp-header": name })),
};

/** One array of definitions: a page of a Server's list, or the fixture's own `tools`. */
interface Page {
  readonly tools: Json | undefined;
  readonly source: JsonSource;
  readonly revision: Revision | undefined;
  readonly about?: Message;
}

export const toolDefinitionsFamily: RuleFamily = {
  name: "tool-definitions",
  title: say("Tool definitions", "工具的定义"),
  layer: "session",
  rules: [toolNameInvalid, toolSchemaInvalid, toolSchemaOutsideRef, toolHeaderInvalid],
  checkFile({ transcript, exchanges }, context) {
    const lastRevisions = new Map(
      exchanges.map(({ session, request }) => [fixtureFor(session, transcript), request.revision]),
    );
    for (const fixture of fixturesIn(transcript)) {
      const setting = fixture.settings.get("tools");
      const revision = fixture.protocolVersion ?? lastRevisions.get(fixture);
      if (setting?.isReadable) checkPage({ tools: setting.value, source: setting.source, revision }, context);
    }
  },
  checkSession(session, context) {
    for (const about of resultsOf(session, "tools/list")) {
      const { result, source, revision } = about;
      checkPage({ tools: result?.tools, source: source.child("result", "tools"), revision, about }, context);
    }
  },
};

function checkPage(page: Page, context: RuleContext): void {
  const names = new Set<string>();
  for (const [tool, index] of objectsIn(page.tools)) {
    const source = page.source.child(index);
    const name = asString(tool.name);
    // A fixture may offer one name on two connections.
    const key = JSON.stringify([name, page.about ? null : asString(tool.server)]);
    if (name !== undefined && !isMasked(name)) checkName(name, names.has(key), source, page, context);
    names.add(key);

    for (const member of ["inputSchema", "outputSchema"]) {
      const schema = asObject(tool[member]);
      if (schema) checkSchema(tool, member, schema, source, page, context);
    }
  }
}

function checkName(
  name: string,
  isTaken: boolean,
  source: JsonSource,
  { about, revision }: Page,
  context: RuleContext,
): void {
  const hasAdviceOnNames = revision !== undefined && revision >= "2025-11-25";
  if (!isTaken && (!hasAdviceOnNames || /^[\w.-]{1,128}$/.test(name))) return;
  const message = isTaken
    ? say(`The list already has a tool named ${quote(name)}.`, `清单里已经有名为 ${quote(name)} 的工具了。`)
    : say(
        `The tool name ${quote(name)} should be 1 to 128 ASCII letters, digits, _, - or dots.`,
        `工具名称 ${quote(name)} 应当由 1 到 128 个 ASCII 字母、数字、_、- 或 . 组成。`,
      );
  context.report({ rule: toolNameInvalid, about, message, at: atValue(source, ["name"]), cause: name });
}

function checkSchema(
  tool: JsonObject,
  member: string,
  schema: JsonObject,
  source: JsonSource,
  page: Page,
  context: RuleContext,
): void {
  const { about, revision } = page;
  const { violations, outsideReferences } = problemsOfSchema(schema, revision);
  const headers = member === "inputSchema" && isModernRevision(revision) ? headerProblems(schema) : [];
  const causeAt = (path: Path): string => pathName([quote(tool.name), member, ...path]);
  const mark = (rule: Rule, path: Path, message: Text, severity?: Severity): void =>
    context.report({
      rule,
      about,
      message: aboutTool(tool, message),
      severity,
      at: atValue(source, [member, ...path]),
      cause: causeAt(path),
    });

  for (const violation of violations) {
    // Revisions before 2025-11-25 do not demand a valid schema in so many words, and no dialect forbids a dead reference.
    const isForbidden = (hasDefaultDialect(revision) || !about) && violation.kind !== "dangling";
    context.report({
      rule: toolSchemaInvalid,
      ...sightingInTool({ ...violation, path: [member, ...violation.path] }, tool, source, context.transcript),
      about,
      severity: isForbidden ? undefined : "warning",
      cause: causeAt(violation.path),
    });
  }
  for (const path of outsideReferences) {
    const message = say(
      "This $ref points outside the schema, and a Client will not fetch it.",
      "这个 $ref 指向 schema 之外，Client 不会去获取它。",
    );
    mark(toolSchemaOutsideRef, path, message, isModernRevision(revision) ? undefined : "info");
  }
  for (const { path, message } of headers) mark(toolHeaderInvalid, path, message);
}
