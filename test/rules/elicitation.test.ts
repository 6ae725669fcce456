import { lookup, response } from "../../src/core/lint/examples";
import { form, opening } from "../../src/core/lint/session-examples";
import { elicit, notice, refusal, visit } from "./support/messages";
import { either, testCases } from "./support/table";

// prettier-ignore
testCases([
  ["a decimal answer", [elicit(form("a", "number")), response(1, { action: "accept", content: { a: 1.5 } })]],
  ["a name that only mentions a secret", [elicit(form("password_hint", "string"))]],
  ["a page on this computer", [elicit(visit)]],
  ["an id issued in an error", [...opening({ tools: {} }, { elicitation: { url: {} } }), lookup(1), refusal(1, -32042, { elicitations: [visit] }), notice("elicitation/complete", { elicitationId: "e1" })]],
  ["content on a refusal", [elicit(form()), response(1, { action: "decline", content: { days: 1 } })], "warning elicit-answer-invalid 2"],
  ["a form that asks for a password", [either(elicit(form("password", "string")), elicit(form("password", "boolean")))], "warning elicit-secret-in-form 1"],
  ["a page without HTTPS", [either(elicit({ ...visit, url: "http://example.com/in" }), elicit({ ...visit, url: "https://example.com/in" }))], "warning elicit-url-unsafe 1"],
  ["the end of an unknown elicitation", [...opening({}, { elicitation: { url: {} } }), elicit(visit), either(notice("elicitation/complete", { elicitationId: "e2" }), notice("elicitation/complete", { elicitationId: "e1" }))], "error elicit-complete-unknown 5"],
  ["the end of an elicitation that lacks its id", [...opening({}, { elicitation: { url: {} } }), either(elicit({ ...visit, elicitationId: undefined }), elicit(visit)), notice("elicitation/complete", { elicitationId: "e1" })], "error field-missing 4"],
  ["a password in a page's address", [either(elicit({ ...visit, url: "https://li:jam@example.com/in" }), elicit({ ...visit, url: "https://example.com/in?to=li@example.com" }))], "error elicit-url-invalid 1"],
  ["an address with no host", [either(elicit({ ...visit, url: "https://" }), elicit(visit))], "error elicit-url-invalid 1"],
]);
