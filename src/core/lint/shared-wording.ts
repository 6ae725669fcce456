import { say, type Text } from "../base/text";
import type { Side } from "../protocol/revisions";

export const SIDE_NAMES: Readonly<Record<Side, string>> = { client: "Client", server: "Server" };

export const THE_REQUEST: Text = say("The request.", "请求在这里。");

export const THE_RESPONSE: Text = say("The response.", "响应在这里。");

export const ONLY_THE_WRITING = say(
  "It is about how the text is written. It says nothing about whether the ids, the permission or the document are right.",
  "这只是写法问题，不能说明请求编号、权限或文档是对还是错。",
);

export const NO_LAST_COMMA = say("JSON allows no comma after the last item.", "JSON 的最后一项后面不能有逗号。");
