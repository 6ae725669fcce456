/** Oldest first. The names are dates, so `<` and `>=` compare them. */
export const REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"] as const;

export type Revision = (typeof REVISIONS)[number];

const KNOWN: ReadonlySet<unknown> = new Set(REVISIONS);

/** The first revision with no handshake, in which each request states its own version and capabilities. */
export const FIRST_MODERN = "2026-07-28" satisfies Revision;

const MODERN: ReadonlySet<unknown> = new Set(REVISIONS.slice(REVISIONS.indexOf(FIRST_MODERN)));

/** Whether the version is a known revision that has no handshake. Rules ask this, and so hold for later revisions too. */
export function isModernRevision(version: unknown): boolean {
  return MODERN.has(version);
}

/** The requests with which a Client learns the revision and the Server's capabilities. */
export function isOpeningMethod(method: string | undefined): boolean {
  return method === "initialize" || method === "server/discover";
}

export type Side = "client" | "server";

export function asRevision(version: unknown): Revision | undefined {
  return KNOWN.has(version) ? (version as Revision) : undefined;
}

export function otherSide(side: Side): Side {
  return side === "client" ? "server" : "client";
}
