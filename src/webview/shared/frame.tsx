import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { EVIDENCE_WORDS, type Evidence } from "../../core";
import { say, type Language } from "../../core/base/text";
import { LanguageContext, PaletteContext, THEME_PALETTE, useLanguage, useText } from "../../diagram/theme";
import "./base.css";

/** Gives a page its language and the theme's colours. */
export function Frame({ language, children }: { language: Language; children: ComponentChildren }): VNode {
  useEffect(() => {
    document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  }, [language]);
  return (
    <LanguageContext.Provider value={language}>
      <PaletteContext.Provider value={THEME_PALETTE}>{children}</PaletteContext.Provider>
    </LanguageContext.Provider>
  );
}

/** Names the other language in that language, so that it can be found by someone who cannot read this one. */
export function LanguageSwitch({ onChoose }: { onChoose: (language: Language) => void }): VNode {
  const other = useLanguage() === "en" ? "zh" : "en";
  return (
    <button lang={other} onClick={() => onChoose(other)}>
      {say("English", "中文")[other]}
    </button>
  );
}

/** The page puts the class `is-large` on its root while this is on. */
export function LargeTypeSwitch({
  isLarge,
  onChange,
}: {
  isLarge: boolean;
  onChange: (isLarge: boolean) => void;
}): VNode {
  const t = useText();
  return (
    <button
      class="projector"
      aria-pressed={isLarge}
      title={t(say("Large type, for a projector", "大字显示，适合投影"))}
      onClick={() => onChange(!isLarge)}
    >
      {t(say("Projector", "投影"))}
    </button>
  );
}

export function EvidenceBadge({ evidence }: { evidence: Evidence }): VNode {
  const t = useText();
  const { name, meaning } = EVIDENCE_WORDS[evidence];
  return (
    <span class={`evidence ${evidence}`} title={t(meaning)}>
      {t(name)}
    </span>
  );
}
