import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { version } from "../../package.json";
import { COURSES, RULES } from "./practice-data";

const READ_ONLY = { readOnlyHint: true, openWorldHint: false };
const FIXED_LIST = { listChanged: false };

// The practice server reads no file and opens no socket. The client's first message decides the revision.
serveStdio(() => {
  const server = new McpServer(
    { name: "mcp-roundtrip-practice", version },
    { capabilities: { tools: FIXED_LIST, resources: FIXED_LIST, prompts: FIXED_LIST } },
  );
  offerRules(server);
  offerCourses(server);
  return server;
});

function offerRules(server: McpServer): void {
  server.registerTool(
    "lookup_rule",
    {
      description: "按文档编号查询一条校园规则。Looks up one campus rule by its doc_id.",
      inputSchema: z.object({ doc_id: z.enum(["D2", "D3"]) }),
      annotations: READ_ONLY,
    },
    ({ doc_id }) => ({ content: [{ type: "text", text: RULES[doc_id] }], isError: false }),
  );
  for (const [id, text] of Object.entries(RULES)) offerText(server, id, `school://rules/${id}`, "text/plain", text);
}

function offerCourses(server: McpServer): void {
  const courseArgument = z.object({ course_id: z.string() });
  server.registerTool(
    "get_course_material",
    {
      description: "读取一门课程的材料。Reads the material of one course.",
      inputSchema: courseArgument,
      annotations: READ_ONLY,
    },
    ({ course_id }) => {
      const course = COURSES.find((candidate) => candidate.course_id === course_id);
      if (!course)
        return { content: [{ type: "text", text: "没有这门课程。课程目录见 course://catalog。" }], isError: true };
      return { content: [{ type: "text", text: JSON.stringify(course) }], structuredContent: course, isError: false };
    },
  );

  const catalog = COURSES.map(({ course_id, title }) => ({ course_id, title }));
  offerText(server, "catalog", "course://catalog", "application/json", JSON.stringify(catalog));

  server.registerPrompt(
    "prepare_lesson",
    {
      description: "备课用的提示模板，本身不读取材料。A template for planning a lesson; it reads no material itself.",
      argsSchema: courseArgument,
    },
    ({ course_id }) => {
      const text = `请先用 get_course_material 读取课程 ${course_id} 的材料，再据此写一份教案，并注明所用材料的编号。`;
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );
}

function offerText(server: McpServer, name: string, uri: string, mimeType: string, text: string): void {
  server.registerResource(name, uri, { mimeType }, () => ({ contents: [{ uri, mimeType, text }] }));
}
