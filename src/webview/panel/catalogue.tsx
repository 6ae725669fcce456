import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CATALOGUE_WORDS, SEVERITIES, SEVERITY_WORDS, type CatalogueItem, type FieldRow } from "../../core";
import { say, type Text } from "../../core/base/text";
import { SEVERITY_MARKS } from "../../diagram/parts";
import { useText } from "../../diagram/theme";
import type { CatalogueView, ListView, Tab } from "../../inspector/messages";
import { Findings } from "./findings";
import { post } from "./host";
import "./catalogue.css";

const TABS: readonly (readonly [Tab, Text])[] = [
  ["catalogue", say("Catalogue", "功能目录")],
  ["messages", say("Messages", "报文")],
];

const SEARCH = say("Search names, descriptions and arguments", "搜索名称、说明和参数");

export function Tabs({ current }: { current: Tab }): VNode {
  const t = useText();
  return (
    <div class="tabs" role="group" aria-label={t(say("View", "视图"))}>
      {TABS.map(([tab, name]) => (
        <button aria-pressed={tab === current} onClick={() => post({ type: "tab", tab })}>
          {t(name)}
        </button>
      ))}
    </div>
  );
}

export function CataloguePage({ view, isHidden }: { view: CatalogueView; isHidden: boolean }): VNode {
  const t = useText();
  // The box keeps its own text, since the extension's copy arrives a few keystrokes late.
  const [typed, setTyped] = useState(view.search);
  const isSearching = view.search.trim() !== "";
  const isEmpty = view.servers.every(({ lists }) => lists.every(({ items }) => items.length === 0));
  return (
    <div class="catalogue" hidden={isHidden}>
      <input
        type="search"
        value={typed}
        placeholder={t(SEARCH)}
        aria-label={t(SEARCH)}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          post({ type: "search-catalogue", search: value });
        }}
      />
      {view.servers.map((server) => (
        <section>
          <Introduction server={server} />
          {server.lists.map((list) => (!isSearching || list.items.length > 0) && <List key={list.kind} list={list} />)}
        </section>
      ))}
      {isSearching && isEmpty && <p class="empty">{t(say("Nothing matches.", "没有符合条件的内容。"))}</p>}
      <p class="faint">{t(CATALOGUE_WORDS.aboutClaims)}</p>
    </div>
  );
}

function Introduction({ server }: { server: CatalogueView["servers"][number] }): VNode {
  const t = useText();
  const { name, title, version, description, instructions, revisions, lists } = server;
  return (
    <>
      <h2>
        {title ?? (name || t(CATALOGUE_WORDS.unnamed))}{" "}
        <code class="faint">{[title !== undefined && title !== name && name, version].filter(Boolean).join(" ")}</code>
      </h2>
      {description && <p class="prose">{description}</p>}
      {revisions.length > 0 && <Labelled label={CATALOGUE_WORDS.revisions} values={revisions} />}
      {instructions && (
        <details open={instructions.length < 300}>
          <summary>{t(CATALOGUE_WORDS.instructions)}</summary>
          <p class="prose instructions">{instructions}</p>
        </details>
      )}
      {lists.length === 0 && <p>{t(CATALOGUE_WORDS.offersNothing)}</p>}
    </>
  );
}

function Labelled({ label, values }: { label: Text; values: readonly string[] }): VNode {
  const t = useText();
  return (
    <p>
      <span class="faint">{t(say(`${label.en}: `, `${label.zh}：`))}</span>
      {values.map((value, index) => (
        <>
          {index > 0 && " · "}
          <span class="value">{value}</span>
        </>
      ))}
    </p>
  );
}

function List({ list: { kind, heading, size, gap, items, moreCount } }: { list: ListView }): VNode {
  const t = useText();
  return (
    <section class="list" data-kind={kind}>
      <h3>
        {t(heading)} {size && <span class="faint">{t(size)}</span>}
      </h3>
      {gap && <p class="warning gap">{t(gap)}</p>}
      {items.map((item) => (
        <Item key={`${item.place.message} ${item.place.position}`} item={item} isTool={kind === "tools"} />
      ))}
      {moreCount > 0 && (
        <button onClick={() => post({ type: "more-items" })}>
          {t(say(`Show more (${moreCount} left)`, `显示更多（还有 ${moreCount} 个）`))}
        </button>
      )}
    </section>
  );
}

function Item({ item, isTool }: { item: CatalogueItem; isTool: boolean }): VNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const { place, name, title, description, address, findings } = item;
  const severity = SEVERITIES.find((each) => findings.some((finding) => finding.severity === each));
  return (
    <div class="item">
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {severity && (
            <b class={`mark ${severity}`} role="img" aria-label={t(SEVERITY_WORDS[severity])}>
              {SEVERITY_MARKS[severity]}{" "}
            </b>
          )}
          <code>{name}</code>{" "}
          <span class="faint">
            {isOpen ? title !== name && title : (description ?? address ?? title)?.slice(0, 200)}
          </span>
        </summary>
        {isOpen && <ItemDetails item={item} isTool={isTool} />}
      </details>
      {isTool && name && (
        <button
          aria-label={t(say(`New fixture for ${name}`, `为 ${name} 新建样例`))}
          // The second click of a double click would make a second file.
          onClick={({ detail }) => detail < 2 && post({ type: "new-fixture", place, name })}
        >
          {t(say("New fixture", "新建样例"))}
        </button>
      )}
    </div>
  );
}

function ItemDetails({ item, isTool }: { item: CatalogueItem; isTool: boolean }): VNode {
  const t = useText();
  const { description, address, mimeType, claims, findings } = item;
  const listed = findings.map(({ rule, severity, message, line, span }) => ({
    rule,
    severity,
    message,
    line,
    offset: span.start,
  }));
  return (
    <div class="about">
      {address && (
        <p>
          <code>{address}</code> <span class="faint">{mimeType}</span>
        </p>
      )}
      <p class="prose">{description ?? t(CATALOGUE_WORDS.noDescription)}</p>
      {claims.length > 0 && <Labelled label={CATALOGUE_WORDS.claims} values={claims.map(t)} />}
      <Findings list={{ items: listed, total: listed.length }} />
      {isTool && item.arguments.length === 0 && <p class="faint">{t(CATALOGUE_WORDS.noArguments)}</p>}
      <Fields heading={CATALOGUE_WORDS.arguments} rows={item.arguments} required={CATALOGUE_WORDS.required} />
      <Fields heading={CATALOGUE_WORDS.results} rows={item.results} required={CATALOGUE_WORDS.alwaysGiven} />
    </div>
  );
}

function Fields({
  heading,
  rows,
  required,
}: {
  heading: Text;
  rows: readonly FieldRow[];
  required: Text;
}): VNode | null {
  const t = useText();
  if (rows.length === 0) return null;
  return (
    <ul class="fields" aria-label={t(heading)}>
      <li class="faint heading">{t(heading)}</li>
      {rows.map((row) => (
        <li style={{ marginLeft: `${row.depth * 1.2}em` }} class={row.depth > 0 ? "inner" : undefined}>
          {"remark" in row ? (
            <i class="faint">{t(row.remark)}</i>
          ) : (
            <>
              <code>{row.name}</code> {row.isRequired && <b class="required">{t(required)}</b>}{" "}
              <span class="faint">{[row.type, ...row.details.map(t)].filter(Boolean).join(" · ")}</span>
              {row.description && <p class="prose">{row.description}</p>}
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
