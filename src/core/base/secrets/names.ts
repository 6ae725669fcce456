/**
 * How likely a name makes it that its value is a secret. Under a `sure` name, any value is a secret. Under a `likely`
 * name, a value that looks like a password is. Under a `possible` name, only a value that looks random is.
 */
export type Secrecy = "sure" | "likely" | "possible";

const SURE_CHINESE = ["密码", "密碼", "密钥", "秘钥", "密鑰", "金鑰", "私钥", "口令", "授权码"];
const LIKELY_CHINESE = ["令牌", "凭证", "凭据"];
export const CHINESE_NAMES: readonly string[] = [...SURE_CHINESE, ...LIKELY_CHINESE];

export const ENGLISH_NAME_PARTS = "pass|pw|psk|secret|key|token|credential|auth|cookie|session|bearer|jwt|_pat";

/** Every name of a secret contains one of these. They are plain words, which V8 searches fastest. */
export const NAME_PARTS = `${ENGLISH_NAME_PARTS}|${CHINESE_NAMES.join("|")}`;
const HAS_NAME_PART = new RegExp(NAME_PARTS, "i");

/** These values link messages to each other, so they are never masked, whatever they look like. */
const CORRELATING = /^(?:id|requestId|taskId|elicitationId|progressToken|cursor|nextCursor|requestState)$/;

// The patterns below read a name as lower-case words with one space between them.
const SERVICE =
  "api|app|admin|root|user|db|database|mysql|pg|postgres|mongo|redis|smtp|e?mail|ftp|ssh|proxy|login|openai|open ai|anthropic|deepseek|gemini|stripe|aws|git ?hub|gitlab|slack|npm|bot";
const SURE = new RegExp(
  `(?:pass ?(?:words?|wd|phrase|code)|pwd|\\bpsk|secret|credentials?|authorization|bearer|mcp session id` +
    `|(?:\\b(?:${SERVICE}|auth|store|key|require|sudo|become|wifi|vpn|ldap|imap|sql|\\w*mq) ?(?:pass|pw))` +
    `|(?:api|\\b(?:${SERVICE}|access|secret|private|signing|encryption|master|account|license|subscription|auth)) ?keys?` +
    `|\\b(?:${SERVICE}|access|refresh|o?auth|bearer|id|session|private|secret|security|csrf|xsrf) ?token)$`,
);
const LIKELY = /(?:\b(?:pass|pw|auth|jwt|pat)|tokens?|cookies?|secrets)$/;
const POSSIBLE = /(?:keys?|session)$|\b(?:password|passwd|secret|api ?key|token|key) /;
const HARMLESS = new RegExp(
  "\\b(?:progress|page|next|continuation|pagination|cursor|sync|resume|resumption|stop|max|min|eos|bos|pad|unk|unexpected) ?tokens?$" +
    "|\\b(?:primary|foreign|sort|partition|range|row|hash|cache|public|pub|publishable|idempotency|project|issue|object|s3|routing|group|unique|index|socket|hot) ?keys?$" +
    "|\\b(?:first|second|last|single|multi|render|tests?|must|by) pass$" +
    "|^(?:no|has|is|use|ask|get|list|allow|show|enable|requires?|needs?) (?!pass$)",
);
/** A name with one of these endings describes a secret, but does not hold one: `password_file`, `token_url`. */
const DESCRIPTIVE =
  /(?:^| )(?:ids?|names?|user(?:name)?|email|host|type|kind|mode|file|path|dir|ur[il]|endpoint|arn|ref|env|var|header|prefix|field|label|hint|policy|length|count|limit|usage|at|in|ttl|expiry|expires|version|algorithm|method|format|scopes?|status|address|symbol|stdin|error|message|description|title)$/;
/** These endings leave the meaning as it is: `SECRET_KEY_BASE`, `password2`. */
const NEUTRAL_ENDING =
  /(?: (?:value|base|b64|base64|hex|hash|pem|data|plain|raw|confirm|confirmation|old|new|prod|dev))?[ \d]*$/;
const ENVIRONMENT_VARIABLE = /^[A-Z][A-Z\d_]*_(?:KEY|TOKEN|PASS|PW|PAT)(?:_?\d+)?$/;
const VENDOR_HEADER = /^x-(?:[a-z\d-]*-)?(?:key|token|auth|jwt)$/i;
const LONGEST_NAME = 80;

export function secrecyOf(wholeName: string): Secrecy | undefined {
  const name = wholeName.slice(-LONGEST_NAME);
  if (!HAS_NAME_PART.test(name)) return undefined;
  const words = wordsOf(name).replace(NEUTRAL_ENDING, "");
  if (HARMLESS.test(words) || DESCRIPTIVE.test(words.replace("mcp session id", ""))) return undefined;
  const endsWithOne = (endings: readonly string[]): boolean => endings.some((ending) => words.endsWith(ending));
  if (SURE.test(words) || endsWithOne(SURE_CHINESE) || ENVIRONMENT_VARIABLE.test(name) || VENDOR_HEADER.test(name))
    return "sure";
  if (LIKELY.test(words) || endsWithOne(LIKELY_CHINESE)) return "likely";
  return POSSIBLE.test(words) ? "possible" : undefined;
}

/** For a caller that cannot judge the value, so a name such as `token` counts too. */
export function isSecretName(name: string): boolean {
  const secrecy = secrecyOf(name);
  return secrecy === "sure" || secrecy === "likely";
}

export function isCorrelating(name: string): boolean {
  return CORRELATING.test(name);
}

export function isDescriptive(name: string): boolean {
  return DESCRIPTIVE.test(wordsOf(name.slice(-LONGEST_NAME)));
}

function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g, " ")
    .toLowerCase()
    .replace(/[^a-z\d\u4e00-\u9fff]+/g, " ")
    .trim();
}
