import { connectionName } from "../../core";
import type { Log } from "../recording";

/** Gives each HTTP session that is open a connection of its own in the recording, since each counts its ids afresh. */
export class Sessions {
  private readonly numbers = new Map<string, number>();
  private readonly taken = new Set<number>();

  constructor(
    private readonly host: string,
    private readonly log: Log,
  ) {}

  /** The number of the connection that a request belongs to. */
  connectionOf(sessionId: string | undefined, isHandshake: boolean): number {
    if (isHandshake) return this.open();
    if (sessionId === undefined) return 0;
    const known = this.numbers.get(sessionId);
    if (known !== undefined) return known;
    // The session began before the recording did.
    const number = this.open();
    for (const event of ["start", "gap"] as const) this.log({ event, server: this.nameOf(number) });
    this.numbers.set(sessionId, number);
    return number;
  }

  /** A handshake that got no session id keeps no connection to itself. */
  settleHandshake(number: number, sessionId: string | undefined): void {
    if (sessionId === undefined) this.taken.delete(number);
    else this.numbers.set(sessionId, number);
  }

  close(number: number): void {
    this.taken.delete(number);
  }

  nameOf(number: number): string | undefined {
    return connectionName(this.host, number);
  }

  private open(): number {
    let number = 0;
    while (this.taken.has(number)) number++;
    this.taken.add(number);

    return number;
  }
}
