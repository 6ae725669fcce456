import { spawnSync, type ChildProcess } from "node:child_process";
import { join } from "node:path";

/** Under `npm start` or `sh -c` the real Server is a descendant. Outside Windows, a process group holds them all. */
export const HAS_GROUPS = process.platform !== "win32";

/** `child` has to lead a group of its own. Windows has no signals, so there the processes are ended at once. */
export function signalTree(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  if (HAS_GROUPS) {
    signalGroup(child.pid, signal);
  } else if (isRunning(child)) {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    spawnSync(taskkill, ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    child.kill();
  }
}

export function isTreeRunning(child: ChildProcess): boolean {
  return child.pid !== undefined && (HAS_GROUPS ? signalGroup(child.pid, 0) : isRunning(child));
}

function isRunning({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode === null && signalCode === null;
}

/** False if no process is left in the group. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
