/** Connections that are open at once need names of their own: `pantry`, `pantry #2`. `number` counts from 0. */
export function connectionName(server: string | undefined, number: number): string | undefined {
  return number === 0 ? server : `${server ?? ""} #${number + 1}`.trim();
}

/** The Server's own name, without the number of the connection. */
export function serverOfConnection(name: string | undefined): string | undefined {
  return name?.replace(/ ?#\d+$/, "") || undefined;
}

/** For the messages that stand beside a log, since nothing says whose they are. */
export const UNKNOWN_CONNECTION = "?";
