// What follows a secret's name in sentences and in source code, and is no secret.

const NO_VALUE =
  /^(?:true|false|new|await|null|none|nil|undefined|<[\w -]+>?|\*+|…|\.{3}|[{[(]|\{[\s"'].*|%s|\?|(?:os\.(?:environ|getenv)|process\.env).*)$/i;
const CODE =
  /^(?:await |new )?[A-Za-z_][A-Za-z_.]*(?:\((?:["')]|[a-z_.]+(?:[),]|$)|$)|\[["'])|^\{\w+\}?$|^(?:process|os|self|this|env|config|settings|req|request|args|options|params|data|user)\.[A-Za-z_]/;

const COMMON_WORDS =
  "an?|the|to|for|of|in|on|or|and|if|with|from|at|is|are|was|be|must|should|can(?:not)?|not?|too|your|required|optional|missing|invalid|incorrect|wrong|expected|expired|needed|failed|denied|empty|first";
const TYPES = "str|string|number|int|integer|bool|boolean|any|object|Optional\\[.*|SecretStr";
const COMMON_WORD = new RegExp(
  `^(?:${COMMON_WORDS}|${TYPES}|yes|ok|set|unset|enabled|disabled|flag|option|argument|token)[.!?]?$`,
  "i",
);
const SENTENCE = new RegExp(`(?:^| )(?:${COMMON_WORDS}|${TYPES}|password|key|token)(?:[ .,]|$)`, "i");
const CHINESE_SENTENCE =
  /^(?:[\u4e00-\u9fff\w]{0,12}[不必请应需须错无未已的您你]|至少|成功|失败|最少|长度|可选|用于|字符串|\d+ ?(?:-\d+ ?)?[位个])/;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN|SECRET|PASSWORD)$/;

export function isPlaceholder(value: string): boolean {
  return NO_VALUE.test(value);
}

export function isCode(value: string): boolean {
  return CODE.test(value);
}

/** Whether the word after a name is the next word of a sentence. */
export function continuesSentence(word: string): boolean {
  if (CHINESE_SENTENCE.test(word)) return !/[A-Za-z\d]{2}\d{3}/.test(word);
  return COMMON_WORD.test(word) || VARIABLE_NAME.test(word) || /^--?[a-z]/.test(word);
}

/** A program whose long flags have two dashes has no flag such as `-abc`, so that is the value of the flag before it. */
export function isDashedValue(word: string, flag: string): boolean {
  return flag.startsWith("--") && /^-[^-\s]\S{2}/.test(word);
}

export function isSentence(words: string): boolean {
  return words.includes(" ") && SENTENCE.test(words);
}

const LINKING_WORD = "and|or|but|then|so|to|for|in|on|at|as|with|from|if|when|is|was";
/** A few words, up to punctuation, the next setting or the next part of the sentence. */
const FEW_WORDS = new RegExp(
  String.raw`^(?: (?!(?:${LINKING_WORD})\b)[\w@#$%^*!+][\w@#$%^*!+-]*){1,5}?(?=$|[\r\n"'，。)\]}]|[,;.](?:\s|$)| (?:${LINKING_WORD}) |[ ,;&][\w.-]+=)`,
  "i",
);
/** A verb, an adverb, or a program's word for what happened. */
const OF_A_SENTENCE =
  /[a-z]{2}(?:ed|ing|ly)\b|\b(?:works|fails|gives|returns|does|did|has|will|again|here|now|please|instead|only|ok|error|success|[1-5]\d\d)\b/i;

/**
 * The words after `password=first` that belong to the password. Nothing marks its end, so they count unless they read as
 * the rest of a sentence.
 */
export function restOfPassphrase(after: string): string {
  const words = FEW_WORDS.exec(after)?.[0] ?? "";
  return isSentence(words) || OF_A_SENTENCE.test(words) ? "" : words;
}
