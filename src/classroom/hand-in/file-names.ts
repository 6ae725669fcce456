/** A name that every file system takes, Windows with its device names included. */
export function fileNameFor(student: string): string {
  const letters = student.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "student";
  const name = Array.from(letters).slice(0, 40).join("");
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name) ? `${name}-1` : name;
}

/** A browser or a chat program numbers a second copy, as in `Li.hand-in (1).json`. */
export function isHandInName(name: string): boolean {
  return /\.hand-in[^./\\]*\.json$/i.test(name);
}

/** A save writes the whole text under this name first, as `Li.hand-in-saving-1a2b3c4d.json`. A crash can leave it there. */
export function pendingNameOf(name: string, token: string): string {
  return name.replace(/\.json$/i, `-saving-${token}$&`);
}

/** The name that a pending copy was to get. Any other name is given back as it is. */
export function finalNameOf(name: string): string {
  return name.replace(/-saving-[\da-f]{8}(?=\.json$)/i, "");
}
