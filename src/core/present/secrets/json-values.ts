import type { Span } from "../../base/span";
import { isCorrelating, isDescriptive, secrecyOf, type Secrecy } from "../../base/secrets/names";
import { isSecretValue } from "../../base/secrets/values";
import { isDashedValue } from "./ordinary-text";

/** A string without its quotes, or a number. */
export interface Scalar {
  readonly span: Span;
  readonly text: string;
  readonly isNumber: boolean;
}

/** An object or array that is open at the point being read. */
interface Container {
  readonly isArray: boolean;
  /** The key that it stands under. An array's items have the array's. */
  readonly key: string;
  /** What that key tells of the values inside. */
  readonly secrecy: Secrecy | undefined;
  readonly isItem: boolean;
  /** The name of a secret, if this may be its schema or a part of that. */
  describes?: string;
  /** The program of a command line, or the `name` of a name and value pair. */
  first?: string;
  previous?: Scalar;
  count: number;
  /** The `value` of a pair. It waits for the end of the object, because the name may come after it. */
  readonly values: Scalar[];
}

const PAIR_NAME =
  /^(?:name|key|k|label|type|element|selector|header|field|variable|(?:parameter|header|option|env)_?(?:name|key)|名称|键)$/i;
const PAIR_VALUE = /^(?:values?|val|v|text|(?:parameter|header|option|env|string)_?value|值)$/i;
/** A browser tool names the box that it types into. */
const NAMES_A_BOX = /(?: (?:input|text|field|box|textbox)){1,3}$|输入框$/i;
/** Under these, an object's keys name schemas, requests or Servers. */
const HOLDS_DEFINITIONS =
  /^(?:properties|patternProperties|\$defs|definitions|dependentSchemas|inputRequests|inputResponses|mcpServers|servers)$/;
/** Under these, a list holds names of fields. */
const HOLDS_FIELD_NAMES = /^(?:dependentRequired|dependencies|required|enum)$/;
const SCHEMA_KEYWORD =
  /^(?:[$_]|x-|(?:title|description|pattern|default|examples?|const|enum|items|properties|required|not|\w+Of|content[A-Z]\w+)$)/;
/** In a field's schema, these hold values of the field itself. */
const VALUE_KEYWORD = /^(?:default|const|enum|examples?)$/;
/** And these hold more schemas for its values. */
const PART_KEYWORD = /^(?:anyOf|oneOf|allOf|items|prefixItems|then|else)$/;
const NAME = /^[\w.\u4e00-\u9fff-]+$/;
const FIELD_NAME = /^(?:user_?(?:name)?|name|email|login|string|text|varchar.*)$/i;
const USER_AND_PASSWORD = /^(?!\d+:\d+$)[\w.@-]{1,64}:(?![/\\])/;

/** Decides which strings and numbers of JSON are secrets as a whole, by the names around them. */
export class JsonValues {
  readonly secrets: Scalar[] = [];
  /** The first is for a text that begins inside a container. */
  private readonly open: Container[] = [newContainer(true, "", undefined, false)];

  /** Undefined outside any bracket that was seen. */
  get isInArray(): boolean | undefined {
    return this.open.length > 1 ? this.current.isArray : undefined;
  }

  enter(isArray: boolean, ownKey: string | undefined): void {
    const parent = this.current;
    const described = this.describedAt(ownKey);
    if (described !== undefined) {
      this.open.push(newContainer(isArray, described, secrecyOf(described), false));
      return;
    }
    const key = ownKey ?? (parent.isArray ? parent.key : "");
    const holdsNoValues = (isArray ? HOLDS_FIELD_NAMES : HOLDS_DEFINITIONS).test(parent.key);
    const secrecy = holdsNoValues ? undefined : this.secrecyAt(ownKey);
    const container = newContainer(isArray, key, secrecy, ownKey === undefined && this.isInArray === true);
    if (ownKey === undefined || PART_KEYWORD.test(ownKey)) container.describes = parent.describes;
    else if (secrecyOf(ownKey)) container.describes = ownKey;
    this.open.push(container);
  }

  leave(): void {
    const { isArray, isItem, key, first = "", previous, count, values } = this.current;
    this.open.pop();
    if (this.open.length === 0) this.open.push(newContainer(true, "", undefined, false));
    if (values.length > 0) {
      const secrecy = key === "cookies" ? "sure" : (secrecyOf(first) ?? secrecyOf(key));
      for (const value of values) this.judge(value, first, secrecy);
    }
    const isPair = isArray && isItem && count === 2 && previous && !HOLDS_FIELD_NAMES.test(key);
    if (isPair && !FIELD_NAME.test(previous.text) && NAME.test(first)) this.judge(previous, first, secrecyOf(first));
  }

  /** A text may end with containers still open. */
  leaveAll(): void {
    for (let left = this.open.length; left > 0; left--) this.leave();
  }

  /** `key` is undefined for an array's item. */
  add(value: Scalar, key: string | undefined): void {
    const container = this.current;
    const described = this.describedAt(key);
    if (described !== undefined) this.judge(value, described, secrecyOf(described));
    else if (key === undefined) {
      this.judge(value, container.key, container.secrecy);
      if (PAIR_VALUE.test(container.key)) this.open.at(-2)?.values.push(value);
      if (container.previous && !HOLDS_FIELD_NAMES.test(container.key)) this.judgeArgument(value, container);
      container.first ??= value.text;
      container.previous = value;
      container.count++;
    } else {
      // A number inside `"password": {…}` is a limit or a setting.
      this.judge(value, key, value.isNumber ? secrecyOf(key) : this.secrecyAt(key));
      if (PAIR_VALUE.test(key)) container.values.push(value);
      else if (PAIR_NAME.test(key) && !secrecyOf(container.first ?? ""))
        container.first = value.text.replace(NAMES_A_BOX, "");
    }
  }

  private get current(): Container {
    return this.open.at(-1) as Container;
  }

  /** The secret whose own values stand under this key, as they do under a password's `default`. */
  private describedAt(key: string | undefined): string | undefined {
    const { describes } = this.current;
    return describes !== undefined && VALUE_KEYWORD.test(key ?? "") ? describes : undefined;
  }

  private secrecyAt(key: string | undefined): Secrecy | undefined {
    const { secrecy, key: outerKey } = this.current;
    if (key === undefined) return secrecy;
    const own = secrecyOf(key);
    if (!secrecy || own === "sure") return own;
    if (SCHEMA_KEYWORD.test(key) || isCorrelating(key) || isDescriptive(key)) return undefined;
    // These objects also hold settings, such as a region.
    if (secrecy !== "sure" || /credential|authorization/i.test(outerKey)) return own ? "likely" : undefined;
    return secrecy;
  }

  /** An item by the one before it: a flag's value, or a header's in a flat list. */
  private judgeArgument(value: Scalar, { previous, first = "" }: Container): void {
    const before = previous?.text ?? "";
    const isFlag = /^--?[\w-]+$/.test(before);
    const maskFrom = (offset: number): void =>
      this.judge(
        { ...value, span: { ...value.span, start: value.span.start + offset }, text: value.text.slice(offset) },
        "",
        "sure",
      );

    if (/^-p./.test(value.text) && /mysql\w*$/.test(first)) maskFrom(2);
    else if (/^--?[a-zA-Z][\w-]*(?:=|$)/.test(value.text) && !isDashedValue(value.text, before)) return;
    else if (before === "-u" || before === "--user") {
      const user = USER_AND_PASSWORD.exec(value.text)?.[0];
      if (user) maskFrom(user.length);
    } else if (isFlag) this.judge(value, before, secrecyOf(before));
    else if (NAME.test(before) && secrecyOf(before) === "sure") this.judge(value, before, "possible");
  }

  private judge(value: Scalar, name: string, secrecy: Secrecy | undefined): void {
    if (isSecretValue(value.text, name, secrecy)) this.secrets.push(value);
  }
}

function newContainer(isArray: boolean, key: string, secrecy: Secrecy | undefined, isItem: boolean): Container {
  return { isArray, key, secrecy, isItem, count: 0, values: [] };
}
