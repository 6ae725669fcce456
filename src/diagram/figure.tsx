import type { VNode } from "preact";
import { COURSE_WORDS, titleOf, TROUBLE_MARKS, VERDICT_MARKS, type Arrow, type ExchangeView } from "../core";
import { say } from "../core/base/text";
import { fitHeadline, fitWithLatency } from "./labels";
import { fit, measure } from "./measure";
import { Box, Chips, Person, SeverityMark, TROUBLE_TONES, TroubleMark, useChips, Wire } from "./parts";
import { useLanguage, usePalette, useText } from "./theme";
import { describeArrow, SERVER_ROLES, USER } from "./words";

export const FIGURE = { width: 640, height: 196 };

const HOST = { x: 66, y: 2, width: 156, height: 192 };
const CLIENT = { x: 80, y: 48, width: 104, height: 102 };
const SERVER = { x: 532, y: 38, width: 106, height: 128 };
const ENDS = { client: CLIENT.x + CLIENT.width, wall: HOST.x + HOST.width, server: SERVER.x };
const MIDDLE = (ENDS.wall + ENDS.server) / 2;
const SPAN = ENDS.server - ENDS.wall - 16;
const [REQUEST_Y, RESPONSE_Y] = [72, 132];

export interface FigureProps {
  readonly view: ExchangeView;
  /** The index of the message to highlight. */
  readonly selected?: number;
  /** Makes the arrows buttons. */
  readonly onSelect?: (index: number) => void;
}

/** One round trip: the user, the Host with its Client, the Server, and the two arrows. Goes inside an `<svg>`. */
export function Figure({ view, selected, onSelect }: FigureProps): VNode {
  const [palette, t] = [usePalette(), useText()];
  const { request, response, evidence, permission, checks } = view;
  const server = view.servers[request.connection] ?? "";
  const isReplay = evidence !== "recorded";
  const { state } = checks.permission;
  const mark = state === "unchecked" ? "" : `${VERDICT_MARKS[state]} `;
  const hostMiddle = HOST.x + HOST.width / 2;
  return (
    <g fill={palette.ink} text-anchor="middle">
      <Person x={22} y={90} size={16} />
      <text x={22} y={128} font-size={14}>
        {t(USER)}
      </text>
      <path d="M44 96h18m-5-4l5 4-5 4" fill="none" stroke={palette.faint} stroke-width={1.5} />

      <Box {...HOST} isHost />
      <text x={hostMiddle} y={32}>
        <tspan font-size={19} font-weight={700}>
          Host
        </tspan>
        <tspan dx={6} font-size={13} fill={palette.faint}>
          {t(say("assistant", "助手"))}
        </tspan>
      </text>
      <text x={hostMiddle} y={168} font-size={12} fill={palette.faint}>
        {t(say("permission", "权限"))}
      </text>
      <text
        x={hostMiddle}
        y={186}
        font-size={15}
        font-weight={600}
        fill={{ pass: palette.pass, fail: palette.error, unchecked: palette.faint }[state]}
      >
        {fit(mark + (permission ?? t(say("not stated", "未写明"))), HOST.width - 12, 15)}
      </text>
      <Box {...CLIENT} />
      <Role x={CLIENT.x + CLIENT.width / 2} y={100} name="Client" gloss={t(say("connecting part", "连接部件"))} />

      <Box {...SERVER} isImagined={isReplay} />
      <Role
        x={SERVER.x + SERVER.width / 2}
        y={88}
        name="Server"
        gloss={fit(server, SERVER.width - 8, 12) || t(say("tool program", "提供工具的程序"))}
      />
      <text x={SERVER.x + SERVER.width / 2} y={146} font-size={14} font-weight={600} fill={palette.faint}>
        {`${isReplay ? "↻" : "●"} ${t(SERVER_ROLES[evidence])}`}
      </text>

      {[request, response].map(
        (arrow) =>
          arrow && (
            <Trip
              arrow={arrow}
              server={server}
              isReplay={isReplay}
              isForClass={view.isForClass}
              isSelected={arrow.index === selected}
              onSelect={onSelect}
            />
          ),
      )}
      {!response && (
        <text x={MIDDLE} y={RESPONSE_Y + 5} font-size={14} fill={palette.faint}>
          {t(say("no response in this file", "文件里没有响应"))}
        </text>
      )}
    </g>
  );
}

function Role({ x, y, name, gloss }: { x: number; y: number; name: string; gloss: string }): VNode {
  return (
    <>
      <text x={x} y={y} font-size={19} font-weight={700}>
        {name}
      </text>
      <text x={x} y={y + 20} font-size={12} fill={usePalette().faint}>
        {gloss}
      </text>
    </>
  );
}

interface TripProps extends Pick<FigureProps, "onSelect"> {
  readonly arrow: Arrow;
  readonly server: string;
  readonly isReplay: boolean;
  readonly isForClass: boolean;
  readonly isSelected: boolean;
}

/** The request has its words above its line and the response below, so their ids face each other. */
function Trip({ arrow, server, isReplay, isForClass, isSelected, onSelect }: TripProps): VNode {
  const [palette, language] = [usePalette(), useLanguage()];
  const { chips, width } = useChips(arrow, 15);
  const isResponse = arrow.kind === "response";
  const y = isResponse ? RESPONSE_Y : REQUEST_Y;
  const [titleY, chipsY, courseY] = isResponse ? [y + 52, y + 29, y - 14] : [y - 44, y - 17, y + 24];
  const { trouble, ending } = arrow;
  const mark = trouble ? `${TROUBLE_MARKS[trouble]} ` : "";
  const titleSize = isForClass ? 16 : 14;
  const headline = (width: number): string =>
    mark + fitHeadline(arrow, language, width - measure(mark, titleSize), titleSize);
  const title = isForClass
    ? fit(titleOf(arrow, language), SPAN - 16, titleSize)
    : fitWithLatency(headline, arrow, SPAN, titleSize);
  const tone = trouble && !isForClass ? palette[TROUBLE_TONES[trouble]] : undefined;
  const isUndelivered = arrow.course === "undelivered";
  const select = onSelect && ((): void => onSelect(arrow.index));
  return (
    <g
      class="arrow"
      data-course={arrow.course}
      role={select ? "button" : "img"}
      tabindex={select && 0}
      aria-label={describeArrow(arrow, server, language)}
      aria-current={isSelected || undefined}
      onClick={select}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        select?.();
      }}
    >
      <rect
        class="halo"
        x={ENDS.wall + 7}
        y={isResponse ? y - 29 : y - 66}
        width={SPAN + 2}
        height={isResponse ? 90 : 95}
        rx={8}
        fill="none"
        stroke={isSelected ? palette.focus : "none"}
        stroke-width={2}
        pointer-events="all"
      />
      <Wire arrow={arrow} {...ENDS} y={y} weight={3} isReplay={isReplay} />
      {!isUndelivered && (
        <text x={MIDDLE} y={titleY} font-size={titleSize} font-weight={600} fill={tone}>
          {title}
        </text>
      )}
      <Chips chips={chips} x={MIDDLE - width / 2 + 3} y={chipsY} fontSize={15} />
      <text
        x={MIDDLE}
        y={isUndelivered ? y + 24 : courseY}
        font-size={14}
        font-weight={600}
        fill={isUndelivered ? palette.faint : palette.error}
      >
        {(COURSE_WORDS[arrow.course] ?? (trouble === "failed" ? ending : undefined))?.[language]}
      </text>
      {trouble === "failed" && isForClass && <TroubleMark trouble={trouble} x={ENDS.wall + 22} y={chipsY - 5} />}
      {arrow.severity && !COURSE_WORDS[arrow.course] && !arrow.isOtherDocument && (
        <SeverityMark severity={arrow.severity} x={ENDS.server - 22} y={(width > SPAN - 56 ? titleY : chipsY) - 6} />
      )}
    </g>
  );
}
