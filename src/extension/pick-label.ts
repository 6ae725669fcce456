/** A pick list draws `$(name)` as an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
