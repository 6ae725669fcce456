import { parseArgs } from "node:util";
import { version } from "../../package.json";
import { languageOf, UserError, quote, say, type Language } from "../core/base/text";
import { choice, complain, EXIT, type Invocation, type Verb } from "./verb";

/** Each is set up only when it is asked for, which keeps `check` quick to start. */
const VERBS = new Map<string, () => Promise<{ verb: Verb }>>([
  ["check", () => import("./verbs/check")],
  ["explain", () => import("./verbs/explain")],
  ["diagram", () => import("./verbs/diagram")],
  ["test", () => import("./verbs/test")],
  ["probe", () => import("./verbs/probe")],
  ["record", () => import("./verbs/record")],
  ["send", () => import("./verbs/send")],
  ["serve", () => import("./verbs/serve")],
  ["convert", () => import("./verbs/convert")],
  ["review", () => import("./verbs/review")],
  ["worksheet", () => import("./verbs/worksheet")],
  ["page", () => import("./verbs/page")],
]);

const COMMON_OPTIONS = { lang: { type: "string" }, help: { type: "boolean", short: "h" } } as const;

const TARGET_HELP = say(
  'TARGET is -- COMMAND…, or --url URL with any number of --header "Name: value". In PowerShell, write "--" in quotes.',
  'TARGET 可以是 -- 命令…，也可以是 --url 网址，再加上任意个 --header "Name: value"。在 PowerShell 里，"--" 要加引号。',
);

/** PowerShell takes a bare `--` for itself, and the Server's command then looks like more operands or options. */
function mayHaveLostDashes(args: readonly string[]): boolean {
  const takesTarget = ["send", "test", "probe", "record"].some((name) => args.slice(0, 3).includes(name));
  return process.platform === "win32" && takesTarget && !args.some((word) => word === "--" || word.startsWith("--url"));
}

export async function main(args: string[]): Promise<number> {
  let language = systemLanguage();
  try {
    const { values } = parseArgs({ args, options: COMMON_OPTIONS, strict: false });
    if (values.lang !== undefined)
      language = languageOf(choice("lang", String(values.lang).toLowerCase(), ["en", "zh-cn", "zh"]));
    // The option may also come before the command.
    const leading = args[0] === "--lang" ? 2 : Number(args[0]?.startsWith("--lang=") ?? 0);
    return await run(args.slice(leading), language);
  } catch (error) {
    complain(error instanceof UserError ? error.text[language] : String(error));
    if (mayHaveLostDashes(args)) complain(TARGET_HELP[language]);
    return EXIT.couldNotRun;
  }
}

async function run([name, ...args]: string[], language: Language): Promise<number> {
  if (name === "--version") {
    console.log(version);
    return EXIT.clean;
  }
  if (name === undefined || name === "help" || name.startsWith("-")) {
    console.log(await help([...VERBS.keys()], language));
    return name === "help" || name === "--help" || name === "-h" ? EXIT.clean : EXIT.couldNotRun;
  }
  const { verb } = await load(name);
  const invocation = parse(args, name, verb, language);
  if (!invocation.options.help) return verb.run(invocation);
  console.log(await help([name], language));
  return EXIT.clean;
}

function load(name: string): Promise<{ verb: Verb }> {
  const loader = VERBS.get(name);
  if (loader) return loader();
  throw new UserError(
    say(`There is no command ${quote(name)}. Try --help.`, `没有 ${quote(name)} 这个命令。请用 --help 查看用法。`),
  );
}

function parse(args: string[], name: string, verb: Verb, language: Language): Invocation {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  try {
    const options = { ...verb.options, ...COMMON_OPTIONS };
    const { values, positionals } = parseArgs({ args: args.slice(0, end), options, allowPositionals: true });
    const rest = end < args.length ? args.slice(end + 1) : undefined;
    const takesTarget = "url" in verb.options;
    return takesTarget
      ? { options: values, operands: positionals, command: rest, language }
      : { options: values, operands: [...positionals, ...(rest ?? [])], language };
  } catch (error) {
    const option = /'(-[^' ]*)/.exec(String(error))?.[1] ?? "";
    const usage = `mcp-roundtrip ${name} ${verb.usage}`;
    throw new UserError(
      say(
        `The option ${option} is unknown or incomplete. Usage: ${usage}`,
        `选项 ${option} 不存在或没写完整。用法：${usage}`,
      ),
    );
  }
}

async function help(names: readonly string[], language: Language): Promise<string> {
  const entries = names.map(async (name) => {
    const { verb } = await load(name);
    return `mcp-roundtrip ${name} ${verb.usage}\n    ${verb.summary[language]}\n`;
  });
  const footer = say(
    "Every command takes --lang en|zh-cn. Exit status: 0 no error, 1 errors found, 2 could not run or nothing to check.",
    "所有命令都可以加 --lang en|zh-cn。退出码：0 没有错误，1 发现错误，2 无法运行或没有可检查的内容。",
  );
  const paragraphs = await Promise.all(entries);
  const target = paragraphs.some((paragraph) => paragraph.includes("TARGET")) ? [TARGET_HELP[language]] : [];
  return [...paragraphs, ...target, footer[language]].join("\n");
}

/** Asking Intl costs several milliseconds, so it is left for systems with no locale variable. */
function systemLanguage(): Language {
  const { env, platform } = process;
  const locale = [env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean);
  return languageOf(locale ?? (platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "en"));
}
