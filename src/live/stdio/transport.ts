import { setTimeout as pause } from "node:timers/promises";
import { say, type Text } from "../../core/base/text";
import type { Recording } from "../recording";
import type { CommandTarget } from "../target";
import type { Delivery, Loss, Transport } from "../transport";
import { TOO_LARGE, type MessageListener } from "../wire";
import { HAS_GROUPS, isTreeRunning, signalTree } from "./process-tree";
import { OUTPUT_CLOSED, ServerProcess, type Ending } from "./server-process";

const POLL_MS = 5;

export class StdioTransport implements Transport {
  private readonly server: ServerProcess | undefined;
  private loss: Loss | undefined;
  private tellLoss: ((loss: Loss) => void) | undefined;

  constructor(target: CommandTarget, recording: Recording, onMessage: MessageListener) {
    const server = ServerProcess.start(target, recording, {
      onMessage,
      detached: HAS_GROUPS,
      onTooLarge: () => this.lose({ kind: "ended", reason: TOO_LARGE }),
      onOutputClosed: () => this.lose({ kind: "ended", reason: OUTPUT_CLOSED }),
    });
    if (server instanceof ServerProcess) this.server = server;
    else this.lose(lossOf({ notStarted: server }));
    void this.server?.ended.then((ending) => this.lose(lossOf(ending)));
  }

  send({ json, isRequest }: Delivery): Promise<Loss | undefined> {
    if (!this.loss) this.server?.write(Buffer.from(`${json}\n`));
    if (this.loss || !isRequest) return Promise.resolve(this.loss);
    return new Promise((resolve) => (this.tellLoss = resolve));
  }

  logClues(): void {
    this.server?.logStderr();
  }

  /** Closes stdin, as the stdio transport requires. Sends signals only to what is still running after that. */
  async close(graceMs: number): Promise<void> {
    const { server } = this;
    if (!server) return;
    const { child } = server;
    server.endInput();
    await Promise.race([server.ended, pause(graceMs, undefined, { ref: false })]);
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (!isTreeRunning(child)) break;
      server.expectSignal(signal);
      signalTree(child, signal);
      for (let waited = 0; waited < graceMs && isTreeRunning(child); waited += POLL_MS) await pause(POLL_MS);
    }
    await server.ended;
  }

  private lose(loss: Loss): void {
    this.loss ??= loss;
    this.tellLoss?.(this.loss);
  }
}

function lossOf(ending: Ending): Loss {
  if ("notStarted" in ending) return { kind: "unreached", reason: ending.notStarted };
  const how: Text =
    "signal" in ending ? say(ending.signal, ending.signal) : say(`exit status ${ending.code}`, `退出码 ${ending.code}`);
  return { kind: "ended", reason: say(`The Server ended (${how.en}).`, `Server 已经退出（${how.zh}）。`) };
}
