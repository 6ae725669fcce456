import type { VNode } from "preact";
import { say, sentences } from "../../core/base/text";
import { useText } from "../../diagram/theme";

/** Who is who, before any message has been read. */
export function Roles({ hasModel }: { hasModel: boolean }): VNode {
  const t = useText();
  const label = sentences(
    hasModel &&
      say(
        "The model proposes a call to the Host, and has no arrow to a Server.",
        "模型只向 Host 提议调用，和 Server 之间没有箭头。",
      ),
    say(
      "The Client is inside the Host. The request goes from Client to Server, and the response comes back.",
      "Client 在 Host 里面。请求从 Client 发往 Server，响应沿原路返回。",
    ),
  );
  return (
    <div class="roles" role="img" aria-label={t(label)}>
      {hasModel && (
        <>
          <div class="role model">
            <b>{t(say("Model", "模型"))}</b>
          </div>
          <div class="wires proposal">
            <span class="out">{t(say("proposes", "提议调用"))}</span>
          </div>
        </>
      )}
      <div class="role host">
        <b>Host</b>
        <div class="role">
          <b>Client</b>
        </div>
      </div>
      <div class="wires">
        <span class="out">{t(say("request", "请求"))}</span>
        <span class="back">{t(say("response", "响应"))}</span>
      </div>
      <div class="role">
        <b>Server</b>
      </div>
    </div>
  );
}
