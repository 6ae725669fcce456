import type { RuleFamily } from "../rule";
import { replies } from "./replies";
import { requestHeaders } from "./request-headers";

/** The rules for captures that hold HTTP headers. A faulty request comes first, since it excuses the reply. */
export const HTTP_FAMILIES: readonly RuleFamily[] = [requestHeaders, replies];
