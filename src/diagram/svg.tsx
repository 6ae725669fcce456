import type { VNode } from "preact";
import type { DiagramView } from "../core";
import { say, type Language } from "../core/base/text";
import { abridge } from "./abridge";
import { captionOf, type Caption } from "./caption";
import { FIGURE, Figure } from "./figure";
import { wrap } from "./measure";
import { HEAD_HEIGHT, ROW_HEIGHT, SequenceHead, SequenceRows } from "./sequence";
import { LanguageContext, PRINT_PALETTE } from "./theme";
import { toXml } from "./xml";

const MARGIN = 20;
const SEQUENCE_WIDTH = 860;
/** Many programs cannot draw a picture that is over 32,767 pixels high. */
const MOST_ROWS = 600;
const FONTS = "system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

interface Block {
  readonly node: VNode;
  readonly height: number;
}

/** The diagram as a file of its own. It holds no script, style or link, and all text from the file is text. */
export function toSvg(whole: DiagramView, language: Language): string {
  const view = abridge(whole, MOST_ROWS);
  const { above, below } = captionOf(view);
  const width = view.exchange ? FIGURE.width : SEQUENCE_WIDTH;
  const paragraph = (caption: Caption): Block => paragraphOf(caption, width, language);
  const blocks = [...above.map(paragraph), ...pictureOf(view), ...below.map(paragraph)];

  let top = MARGIN;
  const placed = blocks.map(({ node, height }) => {
    const transform = `translate(${MARGIN} ${top})`;
    top += height;
    return <g transform={transform}>{node}</g>;
  });
  const size = { width: width + 2 * MARGIN, height: top + MARGIN };
  const svg = (
    <LanguageContext.Provider value={language}>
      <svg
        xmlns="http://www.w3.org/2000/svg"
        {...size}
        viewBox={`0 0 ${size.width} ${size.height}`}
        font-family={FONTS}
        lang={language}
      >
        <title>
          {say("MCP messages between Host, Client and Server", "Host、Client 与 Server 之间的 MCP 报文")[language]}
        </title>
        <rect {...size} fill={PRINT_PALETTE.paper} />
        {placed}
      </svg>
    </LanguageContext.Provider>
  );
  return `${toXml(svg)}\n`;
}

function pictureOf({ exchange, rows, summary, evidence }: DiagramView): Block[] {
  const gap = { node: <></>, height: 10 };

  if (exchange) return [gap, { node: <Figure view={exchange} />, height: FIGURE.height }, gap];
  if (rows.length === 0 || !evidence) return [];
  const stage = { width: SEQUENCE_WIDTH, servers: summary.servers, evidence };
  return [
    gap,
    { node: <SequenceHead {...stage} />, height: HEAD_HEIGHT },
    { node: <SequenceRows {...stage} rows={rows} />, height: rows.length * ROW_HEIGHT },
    gap,
  ];
}

function paragraphOf({ text, tone }: Caption, width: number, language: Language): Block {
  const fontSize = tone === "title" ? 18 : 14;
  const leading = fontSize * 1.5;
  const lines = wrap(text[language], width, fontSize);
  const node = (
    <g
      font-size={fontSize}
      font-weight={tone === "title" ? 700 : undefined}
      fill={PRINT_PALETTE[tone === "title" ? "ink" : tone]}
    >
      {lines.map((line, index) => (
        <text y={(index + 1) * leading - 5}>{line}</text>
      ))}
    </g>
  );
  return { node, height: lines.length * leading + 3 };
}
