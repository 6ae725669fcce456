import { say } from "../../base/text";
import type { CauseWording } from "./sign";

export function notOffered(feature: string): CauseWording {
  const name = feature === "prompts" ? "提示模板" : "资源";
  return {
    what: say(`The Server does not offer a list of ${feature}.`, `这个 Server 不提供${name}清单。`),
    next: say(`That is harmless, unless you expected ${feature}.`, `如果你本来就不需要${name}，可以不用理会。`),
  };
}
