// Fields that several features share.
import {
  arrayOf,
  choice,
  INTEGER,
  MODERN_ONLY,
  OBJECT,
  object,
  optional,
  required,
  since,
  STRING,
  URI,
  type Fields,
} from "../shape";

export const ROLE = choice("user", "assistant");

export const LOG_LEVEL = choice("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

export const META = optional(
  OBJECT,
  "Extra information for programs, kept apart from the content itself.",
  "供程序使用的附加信息，与正文内容分开存放。",
  since("2025-06-18"),
);

export const TITLE = optional(
  STRING,
  "A name for people to read. Programs go by name instead.",
  "给人看的名称。程序识别时用的是 name。",
  since("2025-06-18"),
);

export const ICONS = optional(
  arrayOf(
    object({
      src: required(URI, "Where the picture is: an https: or data: URI.", "图片的位置：https: 或 data: URI。"),
      mimeType: optional(STRING, "The picture's format, such as image/png.", "图片的格式，例如 image/png。"),
      sizes: optional(arrayOf(STRING), "The sizes it suits, such as 48x48 or any.", "适用的尺寸，例如 48x48 或 any。"),
      theme: optional(choice("light", "dark"), "The background it was drawn for.", "图标适合浅色还是深色背景。"),
    }),
  ),
  "Pictures that an interface may show beside the name.",
  "界面可以显示在名称旁边的图标。",
  since("2025-11-25"),
);

export const IMPLEMENTATION = object({
  name: required(
    STRING,
    "The name that the program gives itself. Nobody verifies it.",
    "程序自报的名称，未经任何核实。",
  ),
  version: required(STRING, "The program's own version, not the protocol's.", "程序自身的版本，不是协议版本。"),
  title: TITLE,
  description: optional(STRING, "What the program is for.", "这个程序的用途。", since("2025-11-25")),
  websiteUrl: optional(URI, "The program's website.", "这个程序的网站。", since("2025-11-25")),
  icons: ICONS,
});

export const PAGE_PARAMS: Fields = {
  cursor: optional(
    STRING,
    "Asks for the next page. It is the previous page's nextCursor, unchanged.",
    "用来请求下一页，原样填入上一页的 nextCursor。",
  ),
};

export const PAGE_RESULT: Fields = {
  nextCursor: optional(
    STRING,
    "Present when the list goes on. Send it back as cursor to get the next page.",
    "出现时表示列表还没结束。把它作为 cursor 发回，即可取得下一页。",
  ),
};

export const CACHE_HINTS: Fields = {
  ttlMs: required(
    { ...INTEGER, minimum: 0 },
    "For how many milliseconds this result may be reused. 0 means ask again each time.",
    "这个结果可以缓存多少毫秒。0 表示每次都应重新请求。",
    MODERN_ONLY,
  ),
  cacheScope: required(
    choice("public", "private"),
    "Who may reuse a cached copy: anyone (public), or only the same authorised caller (private).",
    "缓存可以给谁用：任何人（public），或仅限同一授权身份（private）。",
    MODERN_ONLY,
  ),
};
