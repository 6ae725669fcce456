import type { JSX } from "preact";

/** A lesson's text, in which backticks mark code. Nothing else in it is markup. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}
