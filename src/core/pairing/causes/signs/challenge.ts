import { say, sentences } from "../../../base/text";
import { cite, type CauseWording } from "../sign";

const PARAMETER = /([a-z_]+)=(?:"([^"]*)"|([^\s,]+))/gi;

/** What a WWW-Authenticate header says about a 401 or a 403. Undefined for any other text. */
export function explainChallenge(header: string): CauseWording | undefined {
  const scheme = /^(Bearer|DPoP|Basic)\b/i.exec(header)?.[1]?.toLowerCase();
  if (!scheme) return undefined;
  const values = new Map(Array.from(header.matchAll(PARAMETER), ([, name, quoted, bare]) => [name, quoted ?? bare]));
  const description = values.get("error_description");
  const { what, next } = meaningOf(scheme, values);
  const said = description !== undefined && say(`It says ${cite(description)}.`, `它的说明是 ${cite(description)}。`);
  return { what: sentences(what, said), next };
}

function meaningOf(scheme: string, values: ReadonlyMap<string | undefined, string | undefined>): CauseWording {
  if (scheme === "basic") {
    return {
      what: say("The Server wants a user name and a password.", "Server 要求提供用户名和密码。"),
      next: say("Send them in the header Authorization: Basic ….", "请通过 HTTP 头 Authorization: Basic … 发送。"),
    };
  }
  const [error, scope, metadata] = ["error", "scope", "resource_metadata"].map((name) => values.get(name));
  const needs = scope !== undefined && say(`It needs the scope ${cite(scope)}.`, `需要的权限范围是 ${cite(scope)}。`);
  if (error === "insufficient_scope") {
    return {
      what: sentences(say("The token does not allow this request.", "令牌的权限不够，不能发出这个请求。"), needs),
      next: say("Get a token with a wider scope.", "请换一个权限范围更大的令牌。"),
    };
  }
  const oauth =
    metadata !== undefined &&
    say(
      `It uses OAuth, and ${cite(metadata)} says where to log in.`,
      `它使用 OAuth，${cite(metadata)} 写明了该去哪里登录。`,
    );
  // Some Servers say invalid_token when there is no token at all.
  const problem =
    error === "invalid_token"
      ? say("The token is missing, wrong or expired.", "令牌缺失、有误或已过期。")
      : say("The Server wants a token.", "Server 要求提供令牌。");
  return {
    what: sentences(problem, needs, oauth),
    next: say(
      "Log in through your Host, or send a valid token in the header Authorization: Bearer ….",
      "请通过 Host 登录，或在 HTTP 头 Authorization: Bearer … 里带上有效的令牌。",
    ),
  };
}
