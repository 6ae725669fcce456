import type { Tooltip } from "@codemirror/view";
import { render } from "preact";
import { touches } from "../../core/base/span";
import { shorten } from "../../core/base/text";
import type { Annotations } from "./decorations";

const MOST_FINDINGS = 3;
const LONGEST_DESCRIPTION = 600;

/** The findings at an offset, and what the field there means. */
export function tooltipAt(offset: number, { file, findings, language }: Annotations): Tooltip | null {
  const here = findings.filter(({ span }) => touches(span, offset)).slice(0, MOST_FINDINGS);
  const hover = file?.hoverAt(offset);
  const span = here[0]?.span ?? hover?.span;
  if (!span) return null;
  const content = (
    <>
      {here.map(({ severity, message }) => (
        <p class={`said ${severity}`}>{message[language]}</p>
      ))}
      {hover?.cards.map(({ title, paragraphs, description }) => (
        <div>
          <b>{title[language]}</b>
          {paragraphs.map((paragraph) => (
            <p>{paragraph[language]}</p>
          ))}
          {description && <q>{shorten(description, LONGEST_DESCRIPTION)}</q>}
        </div>
      ))}
    </>
  );
  const create = (): { dom: HTMLElement } => {
    const dom = document.createElement("div");
    dom.className = "hover";
    render(content, dom);
    return { dom };
  };
  return { pos: span.start, end: span.end, create };
}
