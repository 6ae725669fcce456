import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { decode } from "../core/base/decode";
import type { HostContext } from "./configured-target";

/** What a configuration's variables and `envFile` are filled in from. */
export function thisComputer(): Pick<HostContext, "home" | "environment" | "readFile"> {
  return { home: homedir(), environment: process.env, readFile };
}

function readFile(path: string): string | undefined {
  try {
    return decode(readFileSync(path)).text;
  } catch {
    return undefined;
  }
}
