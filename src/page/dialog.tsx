import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Text } from "../core/base/text";
import { useText } from "../diagram/theme";

interface DialogProps {
  readonly label: Text;
  /** The user has pressed Escape. */
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** It is open for as long as it is drawn, and then gives the focus back. */
export function Dialog({ label, onClose, children }: DialogProps): VNode {
  const t = useText();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    return () => current?.close();
  }, []);
  return (
    <dialog class="page-dialog" ref={dialog} aria-label={t(label)} onCancel={onClose}>
      {children}
    </dialog>
  );
}
