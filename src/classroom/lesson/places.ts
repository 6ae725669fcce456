import { findNodeAtLocation, getNodeValue, parseTree, type Node } from "jsonc-parser";
import { maskSecrets, type MessageView } from "../../core";
import { asObject, asString, isObject, pathName, valueAt, type Json, type Path } from "../../core/base/json";
import { lastAtOrBefore, type Span } from "../../core/base/span";
import { quote, say, shorten, type Text } from "../../core/base/text";
import { checkedText } from "./checked-text";

/** Something that can be marked: a whole message, or a field with its value. */
export interface Place {
  /** Such as `messages[2].params.name`. */
  readonly path: string;
  readonly span: Span;
  /** The path of the message that it is in, or that it is. Undefined beside the messages, as for the permission. */
  readonly message?: string;
  /** The way to it from its message, such as `params.name`. Empty for a whole message. */
  readonly field: string;
  /** How many steps that way has. */
  readonly depth: number;
  /** The last step: a field's name, or a position in a list. */
  readonly key: string | number;
  readonly node: Node;
}

/** The places of an exercise's text, by path and by position. An item of `messages` counts as a message, even if it is none. */
export class Places {
  /** In the order of the text. */
  readonly all: readonly Place[];
  private readonly byPath: ReadonlyMap<string, Place>;

  constructor(
    readonly text: string,
    readonly file = checkedText(text),
  ) {
    const root = parseTree(text);
    this.all = root ? placesUnder(root, []) : [];
    this.byPath = new Map(this.all.map((place) => [place.path, place]));
  }

  get messages(): Place[] {
    return this.all.filter(({ path, message }) => path === message);
  }

  named(path: string | undefined): Place | undefined {
    return this.byPath.get(path ?? "");
  }

  /** The smallest place around an offset. */
  at(offset: number): Place | undefined {
    return this.around({ start: offset, end: offset });
  }

  /** The smallest place that holds the whole span. */
  around({ start, end }: Span): Place | undefined {
    for (let index = lastAtOrBefore(this.all, start, ({ span }) => span.start); index >= 0; index--) {
      const place = this.all[index];
      if (place && end <= place.span.end) return place;
    }
    return undefined;
  }

  /** What a click means. One in a line's indent, or past its end, means what stands on that line. */
  clickedAt(offset: number): Place | undefined {
    const start = this.text.slice(0, offset).lastIndexOf("\n") + 1;
    const [, indent = "", content = ""] = /^([ \t]*)(.*?)[ \t,]*$/m.exec(this.text.slice(start)) ?? [];
    const first = start + indent.length;
    const place = this.at(Math.min(Math.max(offset, first), first + content.length));
    return place && isMarkable(place) ? place : undefined;
  }

  /** The checker's view of the message that holds a path. */
  messageAt(path: string): MessageView | undefined {
    const node = this.named(this.named(path)?.message)?.node;
    return node && this.file.messageAt(unwrapped(node).offset + 1);
  }

  /** The place of one of the checker's messages. */
  ofMessage(index: number): Place | undefined {
    const offset = this.file.message(index)?.offset;
    return offset === undefined ? undefined : this.named(this.at(offset + 1)?.message);
  }

  /** Says what stands at a place, by the text alone, so that it gives no pairing or verdict away. */
  labelOf(place: Place): Text {
    const message = this.named(place.message);
    const whole = message && titleOf(message);
    if (whole && place === message) return whole;
    const field = `\`${withValue(shorten(place.field, 100), place)}\``;
    return whole ? say(`${field} in ${whole.en}`, `${whole.zh.replace(/`$/, "` ")}里的 ${field}`) : say(field, field);
  }

  /** A field's own name and value, for a list that shows by its indents what the field is in. */
  lineOf(place: Place): string {
    return withValue(pathName([place.key]), place);
  }
}

/** Students count messages from 1, so `messages[0].params.name` is "no. 1: `params.name`". */
export function nameOfPath(path: string): Text {
  const [, position, field = path] = /^messages\[(\d+)\]\.(?:message\.)?(.+)$/.exec(path) ?? [];
  const code = `\`${shorten(field, 200)}\``;
  const number = Number(position) + 1;
  return position === undefined ? say(code, code) : say(`no. ${number}: ${code}`, `第 ${number} 条：${code}`);
}

/** The list of messages as a whole, and the field that names the step, mean nothing to a student. */
export function isMarkable({ path }: Place): boolean {
  return path !== "messages" && path !== "exercise";
}

function withValue(name: string, { node }: Place): string {
  return node.children ? name : maskSecrets(`${name}: ${quote(node.value as Json)}`);
}

function placesUnder(node: Node, path: Path): Place[] {
  return (node.children ?? []).flatMap((child, index) => {
    const [key, value]: (Node | undefined)[] = node.type === "object" ? (child.children ?? []) : [undefined, child];
    if (!value) return [];
    const step = key ? String(key.value) : index;
    const inner = [...path, step];
    const depth = messageDepthOf(inner);
    const isWrapped = depth > 0 && inner[depth] === "message";
    const field = inner.slice(isWrapped ? depth + 1 : depth);
    const place: Place = {
      path: pathName(inner),
      span: { start: child.offset, end: child.offset + child.length },
      message: depth > 0 ? pathName(inner.slice(0, depth)) : undefined,
      field: pathName(field),
      depth: field.length,
      key: step,
      node: value,
    };
    // An entry and the message that it wraps are one place.
    return [...(isWrapped && inner.length === depth + 1 ? [] : [place]), ...placesUnder(value, inner)];
  });
}

/** How many steps of a path lead to the message that it is in. Zero outside the messages. */
export function messageDepthOf([first, second]: Path): number {
  if (first === "request" || first === "response") return 1;
  return first === "messages" && second !== undefined ? 2 : 0;
}

function unwrapped(node: Node): Node {
  return findNodeAtLocation(node, ["message"]) ?? node;
}

function titleOf({ path, node }: Place): Text {
  const entry = getNodeValue(node) as Json;
  const message = asObject(getNodeValue(unwrapped(node)));
  const position = /\d+/.exec(path)?.[0];
  const subject = asString(valueAt(message, ["params", "name"]) ?? valueAt(message, ["params", "uri"]));
  const isResponse = isObject(message) && ("result" in message || "error" in message);
  const details = [asString(message?.method), subject, asString(valueAt(entry, ["server"]))].filter(Boolean).join(", ");
  const after = details && ` \`${maskSecrets(shorten(details, 100))}\``;
  if (position === undefined)
    return path === "request"
      ? say(`the request${after}`, `请求${after}`)
      : say(`the response${after}`, `响应${after}`);
  const number = Number(position) + 1;
  return isResponse
    ? say(`no. ${number} (response)${after}`, `第 ${number} 条（响应）${after}`)
    : say(`no. ${number}${after}`, `第 ${number} 条${after}`);
}
