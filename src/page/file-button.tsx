import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Text } from "../core/base/text";
import { useText } from "../diagram/theme";
import type { GivenFile } from "./files";

interface FileButtonProps {
  readonly label: Text;
  readonly isMultiple?: boolean;
  readonly onChoose: (files: GivenFile[]) => void;
}

/** The browser's own control would speak the browser's language. */
export function FileButton({ label, isMultiple, onChoose }: FileButtonProps): VNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onChoose(Array.from(currentTarget.files ?? [], (file) => ({ path: file.name, file })));
    // Or choosing the same file again would not count as a change.
    currentTarget.value = "";
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>{t(label)}</button>
      <input ref={input} type="file" hidden multiple={isMultiple} onChange={take} />
    </>
  );
}
