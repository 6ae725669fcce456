import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { VERDICT_MARKS, VERDICT_WORDS, type VerdictState } from "../core";
import { showInvisible, type Language } from "../core/base/text";
import { LanguageContext, useLanguage } from "../diagram/theme";

export interface PageOptions {
  readonly title: string;
  readonly language: Language;
  /** Rules of the page's own, after the shared ones. */
  readonly style?: string;
  /** The id of the hand-in that the page shows. No other page is then saved over it. */
  readonly handIn?: string;
}

/** A whole HTML file to read or print. It runs no script and loads nothing. */
export function renderPage({ title, language, style = "", handIn }: PageOptions, body: ComponentChildren): string {
  const page = (
    <html lang={language === "zh" ? "zh-CN" : "en"}>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {handIn !== undefined && <meta name="hand-in" content={handIn} />}
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE + style }} />
      </head>
      <body>
        <main>
          <LanguageContext.Provider value={language}>{body}</LanguageContext.Provider>
        </main>
      </body>
    </html>
  );
  return `<!DOCTYPE html>\n${showInvisible(renderToString(page))}\n`;
}

export function State({ state }: { state: VerdictState }): JSX.Element {
  const language = useLanguage();
  return <span class={`state ${state}`}>{`${VERDICT_MARKS[state]} ${VERDICT_WORDS[state][language]}`}</span>;
}

const STYLE = `
body { margin: 0; color: #1f2328; background: #fff;
  font: 15px/1.6 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
main { max-width: 54rem; margin: 0 auto; padding: 2rem 1.25rem; overflow-wrap: anywhere; }
h1 { margin: 0 0 .25rem; font-size: 1.7rem; line-height: 1.3; }
h2 { margin: 2rem 0 .5rem; padding-bottom: .25rem; border-bottom: 1px solid #d0d7de; font-size: 1.2rem; }
h3 { margin: 1.1rem 0 .3rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
p, ul { margin: .4rem 0; }
table { margin: .5rem 0; border-collapse: collapse; }
th, td { padding: .3rem .7rem; border: 1px solid #d0d7de; text-align: left; vertical-align: top; }
th { background: #f6f8fa; font-weight: 600; }
tr, blockquote { break-inside: avoid; }
code, pre { font: .9em/1.5 ui-monospace, Consolas, monospace; background: #f6f8fa; border-radius: 4px; }
code { padding: .1em .3em; }
pre { padding: .75rem; white-space: pre-wrap; }
blockquote { margin: .4rem 0; padding: .2rem .8rem; border-left: 3px solid #8c959f; white-space: pre-wrap; }
blockquote.revision { border-left: 3px dashed #0969da; color: #0550ae; }
summary { cursor: pointer; }
.quiet, summary { color: #59636e; }
.state { white-space: nowrap; }
.pass { color: #1a7f37; }
.fail { color: #cf222e; font-weight: 600; }
.unchecked { color: #59636e; }
@media print { main { max-width: none; padding: 0; } }
`;
