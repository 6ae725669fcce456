import { asObject, asString, objectsIn, type Json } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say, type Text } from "../base/text";
import { notification, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey } from "../lint/place";
import { contrast, form, opening } from "../lint/session-examples";
import { sightingOf } from "../lint/violations";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { questionsIn, type Answer, type Question } from "../pairing/server-questions";
import { paramsOf, sent } from "../pairing/session-facts";
import { URL_ELICITATION_REQUIRED } from "../protocol/error-codes";
import { checkAgainstSchema } from "../schema/untrusted";
import { FIELD_RULES } from "./fields";

const ELICIT = "elicitation/create";
const COMPLETE = "notifications/elicitation/complete";
const FORM_SECURITY = specification("2026-07-28", "client/elicitation#form-mode-security");

const visit = (url: string): Json =>
  request(1, ELICIT, { mode: "url", message: "Please sign in.", url, elicitationId: "e1" });

const elicitAnswerInvalid: Rule = {
  name: "elicit-answer-invalid",
  severity: "warning",
  suppressedBy: FIELD_RULES,
  source: FORM_SECURITY,
  title: say("An answer does not fit the form", "回答与表单不符"),
  why: say(
    "Accepted content should fit requestedSchema. When the user declines, cancels or is sent to a web page, no content goes back.",
    "用户接受时，content 应当符合 requestedSchema。用户拒绝、取消，或者是去网页上操作时，不应带回 content。",
  ),
  doesNotProve: say("It does not show what the user saw or meant.", "它不能说明用户看到了什么、本意是什么。"),
  next: say("Does the Client check the form before it sends the answer?", "Client 发送回答之前，有没有检查表单？"),
  examples: contrast<Json>("7", 7, (days) => [
    request(1, ELICIT, form()),
    response(1, { action: "accept", content: { days } }),
  ]),
};

const elicitSecretInForm: Rule = {
  name: "elicit-secret-in-form",
  severity: "warning",
  source: FORM_SECURITY,
  title: say("A form seems to ask for a secret", "表单像是在索要机密信息"),
  why: say(
    "What is typed into a form passes through the Client, and may reach logs or a model. Passwords, keys and card numbers must be asked for on a web page, in URL mode.",
    "填进表单的内容会经过 Client，可能进入日志或模型。密码、密钥和卡号必须用 URL 模式，让用户到网页上填写。",
  ),
  doesNotProve: say("This is a guess from the field's name.", "这只是根据字段名作出的猜测。"),
  next: say('If the value is secret, ask with "mode": "url".', '如果这个值确实是机密，请改用 "mode": "url"。'),
  examples: contrast("password", "nickname", (name) => [request(1, ELICIT, form(name, "string"))]),
};

const elicitUrlUnsafe: Rule = {
  name: "elicit-url-unsafe",
  severity: "warning",
  source: specification("2026-07-28", "client/elicitation#safe-url-handling"),
  title: say("The user is sent to a page without HTTPS", "让用户打开的网页没有使用 HTTPS"),
  why: say(
    "Such a page usually asks for secrets, and without encryption others could read them.",
    "这类网页通常要填写机密信息，不加密就可能在途中被别人看到。",
  ),
  doesNotProve: say(
    "The page was not opened. HTTPS alone would not make it trustworthy.",
    "这个网页没有被打开过。光有 HTTPS 也不代表它可信。",
  ),
  next: say("Outside development, use an https: address.", "开发环境之外，请使用 https: 地址。"),
  examples: contrast("http://example.com/login", "https://example.com/login", (url) => [visit(url)]),
};

const elicitUrlInvalid: Rule = {
  name: "elicit-url-invalid",
  severity: "error",
  check: "structure",
  suppressedBy: FIELD_RULES,
  source: specification("2026-07-28", "client/elicitation#safe-url-handling"),
  title: say("The address that the user is asked to open cannot be used", "让用户打开的网址不能使用"),
  why: say(
    "The url has to be a valid address. It must hold no user name or password, since the Client shows it and may log it.",
    "url 必须是有效的网址，而且不能带用户名或密码，因为 Client 会把它显示出来，还可能写进日志。",
  ),
  doesNotProve: say("The page was not opened.", "这个网页没有被打开过。"),
  next: say(
    "Give a whole address, and let the user sign in on the page itself.",
    "请给出完整的网址，让用户在网页上自己登录。",
  ),
  examples: contrast("https://", "https://example.com/login", (url) => [visit(url)]),
};

const elicitCompleteUnknown: Rule = {
  name: "elicit-complete-unknown",
  severity: "error",
  needs: ["whole-session", "no-truncation"],
  suppressedBy: FIELD_RULES,
  source: specification("2025-11-25", "client/elicitation#completion-notifications-for-url-mode-elicitation"),
  title: say("A completion notification that matches no elicitation", "完成通知对不上任何一次询问"),
  why: say(
    "The Client ignores an elicitationId that it was never given, and goes on waiting.",
    "Client 会忽略从没见过的 elicitationId，然后继续等下去。",
  ),
  doesNotProve: say("The user may well have finished on the page.", "用户可能确实已经在网页上完成了操作。"),
  next: say("Was the notification sent to the Client that was asked?", "这条通知是不是发给了当初被询问的那个 Client？"),
  examples: contrast("e2", "e1", (elicitationId) => [
    ...opening({}, { elicitation: { url: {} } }),
    visit("https://example.com/login"),
    notification(COMPLETE, { elicitationId }),
  ]),
};

export const elicitationFamily: RuleFamily = {
  name: "elicitation",
  title: say("Elicitation", "向用户询问"),
  layer: "session",
  rules: [elicitAnswerInvalid, elicitSecretInForm, elicitUrlUnsafe, elicitUrlInvalid, elicitCompleteUnknown],
  checkSession(session, context) {
    for (const question of questionsIn(session)) {
      if (question.method !== ELICIT) continue;
      if (question.params.mode === "url") checkAddress(question, context);
      else checkFieldNames(question, context);
      if (question.answer) checkAnswer(question, question.answer, context);
    }
    if (session.byMethod.has(COMPLETE)) checkCompletions(session, context);
  },
};

const SAFE_ADDRESS = /^https:|^http:\/\/(localhost|[\w-]+\.localhost|127(\.\d+){3}|\[::1\])(:\d+)?([/?#]|$)/i;

function checkAddress({ about, path, params: { url } }: Question, context: RuleContext): void {
  if (typeof url !== "string") return;
  const fault = isMasked(url) ? undefined : faultOfAddress(url);
  if (fault) context.report({ rule: elicitUrlInvalid, about, at: [...path, "params", "url"], message: fault });
  if (fault || SAFE_ADDRESS.test(url) || isMasked(url.slice(0, 10))) return;
  const message = say(
    "The page that the user is asked to open does not use HTTPS.",
    "请用户打开的网页没有使用 HTTPS。",
  );
  context.report({ rule: elicitUrlUnsafe, about, at: [...path, "params", "url"], message, cause: "" });
}

function faultOfAddress(url: string): Text | undefined {
  if (!URL.canParse(url)) return say(`${quote(url)} is not a valid address.`, `${quote(url)} 不是有效的网址。`);
  const { username, password } = new URL(url);
  return username || password
    ? say("The address holds a user name or a password.", "这个网址里带有用户名或密码。")
    : undefined;
}

/** Only the end of a name counts, so that `password_hint` and `max_tokens` pass. */
const SECRET_NAME =
  /(password|passwd|passphrase|(api|secret|private)key|(access|auth|api|refresh)token|clientsecret|cardnumber|cvv|密码|密钥)$/i;

function checkFieldNames({ about, path, params }: Question, context: RuleContext): void {
  for (const [name, field] of Object.entries(asObject(asObject(params.requestedSchema)?.properties) ?? {})) {
    const { type, enum: choices, oneOf } = asObject(field) ?? {};
    if (type !== "string" || choices || oneOf || !SECRET_NAME.test(name.replace(/[\s_-]/g, ""))) continue;
    const message = say(
      `The field ${quote(name)} looks like a secret, which a form must not ask for.`,
      `字段 ${quote(name)} 像是机密信息，而表单不得索要机密信息。`,
    );
    context.report({
      rule: elicitSecretInForm,
      about,
      at: atKey(about.source, [...path, "params", "requestedSchema", "properties", name]),
      message,
      cause: name,
    });
  }
}

function checkAnswer(question: Question, { about, path, value }: Answer, context: RuleContext): void {
  if (value.action === undefined) return;
  const content = asObject(value.content) ?? {};
  const schema = asObject(question.params.requestedSchema);
  if (value.action !== "accept" || question.params.mode === "url") {
    if (Object.keys(content).length === 0) return;
    const message = say("content is sent although no form was accepted.", "用户并没有接受表单，却带回了 content。");
    context.report({
      rule: elicitAnswerInvalid,
      restsOn: [question.about],
      about,
      at: [...path, "content"],
      message,
      cause: "unexpected",
    });
    return;
  }
  const [violation] = schema ? checkAgainstSchema(schema, content, about.revision).violations : [];
  if (!violation) return;
  context.report({
    rule: elicitAnswerInvalid,
    restsOn: [question.about],
    ...sightingOf(
      { ...violation, path: ["content", ...violation.path] },
      { content },
      about.source.child(...path),
      context.transcript,
    ),
    about,
    related: [
      {
        at: atKey(question.about.source, [...question.path, "params", "requestedSchema"]),
        message: say("The form.", "表单在这里。"),
      },
    ],
  });
}

function checkCompletions(session: Session, context: RuleContext): void {
  if (!session.byMethod.has(COMPLETE)) return;
  const issued = new Set(sent(session, ELICIT).map(({ params }) => params?.elicitationId));
  for (const { error } of session.messages) {
    if (error?.code !== URL_ELICITATION_REQUIRED) continue;
    for (const [{ elicitationId }] of objectsIn(asObject(error.data)?.elicitations)) issued.add(elicitationId);
  }
  // An elicitation whose id is masked, missing or unclear may be the one that is meant.
  if ([...issued].some(isMasked)) return;
  const unnamed = sent(session, ELICIT).find(hasUnclearId);
  for (const about of sent(session, COMPLETE)) {
    const id = asString(paramsOf(about)?.elicitationId);
    if (id === undefined || issued.has(id) || isMasked(id)) continue;
    const message = say(
      `No elicitation in this session has the id ${quote(id)}.`,
      `这次会话里没有 elicitationId 为 ${quote(id)} 的询问。`,
    );
    context.report({
      rule: elicitCompleteUnknown,
      restsOn: unnamed && [unnamed],
      about,
      at: ["params", "elicitationId"],
      message,
      cause: id,
    });
  }
}

/** A form needs no id. */
function hasUnclearId({ params, flaws }: Message): boolean {
  if (params?.mode !== "url" && params?.requestedSchema !== undefined) return false;
  return typeof params?.elicitationId !== "string" || flaws.some(({ kind }) => kind === "repeated-key");
}
