import {
  asObject,
  asString,
  pathName,
  tryParse,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from "../../base/json";
import { without } from "../../base/lists";
import type { Span } from "../../base/span";
import { counted, say, sentences, shortenLines, type Text } from "../../base/text";
import { VARYING_PATH } from "../../model/fixture";
import { LIST_MEMBERS } from "../../protocol/issued-values";
import { CAUSE_RULES } from "../../rules/connection-failures";
import { httpResponsesFamily } from "../../rules/http-responses";
import { itemOfExchange, type ExchangeItem } from "../exchange-view";
import { fileRangeOf, type FileRange } from "../finding-view";
import type { ShownExchange } from "../shown/shown-exchange";
import type { ShownFile } from "../shown/shown-file";
import type { ShownMessage } from "../shown/shown-message";
import { wordsOfMismatch } from "./mismatch-words";
import { ResponseMatcher } from "./mismatches";
import { describeOutcomes, hasSameOutcome } from "./outcomes";
import { listsIn, type PagedList } from "./pages";

/** What happened when a file's requests were sent. */
export interface RealRun {
  readonly recording: string;
  /** For each of the file's exchanges that was sent, by index: its place among the Client's messages in the recording. */
  readonly sentAs: ReadonlyMap<number, number>;
  /** Why sending stopped early, and the index of the first exchange that it left without a response. */
  readonly stop?: { readonly reason: Text; readonly exchange: number | undefined };
  /** Masks JSON as the recording was masked, which knew the target's secrets too. */
  readonly mask?: (json: string) => string;
}

/** A way in which a real Server did not do what the file says. */
export interface RealDifference {
  readonly message: Text;
  /** In the file that was sent. */
  readonly range: FileRange;
  readonly exchange?: ExchangeItem;
  /** A Client that worked with the file's Server would fail with this one. */
  readonly isBreaking?: boolean;
  /** The two values, for a diff view: a text as it is, and anything else as indented JSON. */
  readonly values?: { readonly expected: string; readonly got: string };
  /** What `varies` would have to list to allow this. */
  readonly path?: string;
}

/** With no differences, the file passes. */
export interface RealComparison {
  readonly differences: readonly RealDifference[];
  /** Says how many responses were compared, and how many could not be. */
  readonly summary: Text;
}

const LONGEST_VALUE = 100_000;

export function compareWithReal(file: ShownFile, real: ShownFile, run: RealRun): RealComparison {
  return new RunComparison(file, real, run).compare();
}

class RunComparison {
  private readonly differences: RealDifference[] = [];
  private readonly ownLists: ReadonlyMap<ShownExchange, PagedList>;
  private readonly realLists: ReadonlyMap<ShownExchange, PagedList>;
  private compared = 0;
  private uncompared = 0;

  constructor(
    private readonly file: ShownFile,
    private readonly real: ShownFile,
    private readonly run: RealRun,
  ) {
    this.ownLists = listsIn(file);
    this.realLists = listsIn(real);
  }

  compare(): RealComparison {
    const { sentAs, stop } = this.run;
    const sent = this.real.messages.filter(({ transport }) => transport.from === "client");
    for (const own of this.file.exchanges) {
      // A Server may cut its list into other pages, so each page is compared with the whole real list.
      const real = sent[sentAs.get((this.ownLists.get(own)?.first ?? own).index) ?? -1]?.exchange;
      // A response under another id has a finding of its own.
      if (real && (real.outcome !== "unknown" || (real.response && real.link !== "mismatched")))
        this.compareExchange(own, real);
    }
    const stopped = this.file.exchanges[stop?.exchange ?? 0];
    if (stop) this.add(stop.reason, stopped?.request.source.valueSpan(["method"]), stopped);
    this.addErrorsOfServer(sent, stopped);
    const { compared, uncompared, differences } = this;
    const ending = this.real.findings.find(
      ({ severity, rule }) => severity === "warning" && CAUSE_RULES.includes(rule),
    );
    const summary = sentences(
      say(`Compared ${counted(compared, "response")}.`, `比较了 ${compared} 条响应。`),
      uncompared > 0 &&
        say(
          `For ${counted(uncompared, "request")}, only the outcome was looked at: there was no finished response to compare.`,
          `另有 ${uncompared} 条请求没有完整的响应可供比较，只看了它们是否出错。`,
        ),
      ending?.wording().message,
    );
    return { differences, summary };
  }

  private compareExchange(own: ShownExchange, real: ShownExchange): void {
    const { response } = own;
    const isLaterPage = (this.ownLists.get(own)?.first ?? own) !== own;
    if (!hasSameOutcome(own, real, this.file)) {
      if (!isLaterPage) this.addOutcome(own, real);
      this.compared++;
    } else if (
      response?.condition === "whole" &&
      own.link === "matched" &&
      real.response &&
      !isUnfinishedTask(own, real)
    ) {
      this.compareResponses(own, response, real, isLaterPage);
      this.compared++;
    } else this.uncompared++;
  }

  private addOutcome(own: ShownExchange, real: ShownExchange): void {
    const { request, response } = own;

    const span =
      response?.source.keySpan([response.error ? "error" : "result"]) ?? request.source.valueSpan(["method"]);
    const values = response && real.response && valuesOf(this.ownBodyOf(response), bodyOf(real.response));
    this.add(describeOutcomes(own, real, this.real), span, own, { values });
  }

  private compareResponses(
    own: ShownExchange,
    response: ShownMessage,
    real: ShownExchange,
    isLaterPage: boolean,
  ): void {
    const list = LIST_MEMBERS.get(own.request.method ?? "");
    const realList = real.outcome === "result" ? this.realLists.get(real) : undefined;
    let [expected, got] = [this.ownBodyOf(response), bodyOf(real.response)];
    if (list !== undefined && realList) {
      if (!realList.isWhole) {
        if (!isLaterPage) this.add(LIST_CUT_SHORT, own.request.source.valueSpan(["method"]), own);
        return;
      }
      got = { result: { ...real.response?.result, [list]: realList.items } };
      if (isLaterPage) expected = { result: { [list]: valueAt(expected, ["result", list]) } };
    }
    const isComplete = this.file.layout.evidence === "recorded";
    const digitsAt = (path: Path): (string | undefined)[] =>
      list === undefined ? [response, real.response].map((message) => message?.idAt(path)?.toString()) : [];
    const matcher = new ResponseMatcher({ list, isComplete, digitsAt, varies: varyingIn(own) });
    const subject = this.file.exchanges.length > 1 && targetOf(own) ? `${targetOf(own)}: ` : "";
    for (const mismatch of matcher.mismatches(expected, got)) {
      const { message, isBreaking } = wordsOfMismatch(mismatch, expected, list);
      const { kind, path } = mismatch;
      const values =
        kind.startsWith("newly-") || kind === "type-lost" ? undefined : valuesOf(mismatch.expected, mismatch.got);
      const mayVary = kind === "changed" && list === undefined;
      this.add(message, response.source.tokenSpan(path), own, {
        isBreaking,
        values,
        path: mayVary ? subject + pathName(path) : undefined,
      });
    }
  }

  private ownBodyOf(response: ShownMessage): JsonObject {
    const body = bodyOf(response);
    return asObject(this.run.mask && tryParse(this.run.mask(JSON.stringify(body)))) ?? body;
  }

  /** A Server that says the right thing in a way that breaks the protocol does not pass, unless the file's does so too. */
  private addErrorsOfServer(sent: readonly ShownMessage[], fallback?: ShownExchange): void {
    const errors = this.real.findings.filter(({ severity }) => severity === "error");
    const known = this.file.findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule.name);
    const owners = new Map(
      Array.from(this.run.sentAs, ([index, place]) => [sent[place]?.exchange, this.file.exchanges[index]]),
    );
    for (const finding of without(errors, known, ({ rule }) => rule.name)) {
      const { about, rule } = finding;
      // A mistake in a request is the file's own. But a request also stands for the HTTP status that it got.
      if (about?.sender === "client" && !CAUSE_RULES.includes(rule) && !httpResponsesFamily.rules.includes(rule))
        continue;
      const owner = about && owners.get(about.exchange);
      const isExpected = owner?.trouble === "failed" && owner.outcome === about?.exchange?.outcome;
      if (isExpected && CAUSE_RULES.includes(rule)) continue;
      const own = owner ?? fallback;
      const span = own?.request.source.valueSpan(["method"]);
      this.add(sentences(say(`${rule.name}:`, `${rule.name}：`), finding.wording().message), span, own);
    }
  }

  private add(
    message: Text,
    span: Span | undefined,
    own: ShownExchange | undefined,
    more?: Partial<RealDifference>,
  ): void {
    const range = fileRangeOf(span ?? { start: 0, end: 0 }, this.file.layout.lines);
    this.differences.push({ message, range, exchange: own && itemOfExchange(own, this.file), ...more });
  }
}

const LIST_CUT_SHORT = say(
  "The Server's list could not be read to its last page, so it was not compared.",
  "Server 的清单没能读到最后一页，所以没有比较。",
);

/** How far a task has got depends on the moment at which it is asked. */
function isUnfinishedTask(...exchanges: ShownExchange[]): boolean {
  return exchanges.some(
    ({ request, response }) => request.method === "tasks/get" && response?.result?.status === "working",
  );
}

function varyingIn(exchange: ShownExchange): string[] {
  return (exchange.request.fixture.varies ?? []).flatMap((item) => {
    const { subject, path = "" } = VARYING_PATH.exec(item)?.groups ?? {};
    return subject === undefined || subject === targetOf(exchange) ? path : [];
  });
}

function targetOf({ request: { params } }: ShownExchange): string | undefined {
  return asString(params?.name ?? params?.uri);
}

function bodyOf(response: ShownMessage | undefined): JsonObject {
  const { result, error } = response?.value ?? {};
  return { result, error };
}

function valuesOf(expected: Json | undefined, got: Json | undefined): RealDifference["values"] {
  const areTexts = typeof expected === "string" && typeof got === "string";
  const show = (value: Json | undefined): string => {
    if (value === undefined) return "";
    return shortenLines(areTexts ? (value as string) : JSON.stringify(value, null, 2), LONGEST_VALUE);
  };
  return { expected: show(expected), got: show(got) };
}
