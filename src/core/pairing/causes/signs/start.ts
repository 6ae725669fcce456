import { say, sentences, type Text } from "../../../base/text";
import { cite, type CauseWording, type Sign, type Situation, type Values } from "../sign";

function notFound(command: string | undefined): CauseWording {
  const name = command === undefined ? say("its command", "启动命令") : say(cite(command), `命令 ${cite(command)}`);
  const holdsArguments = /^[\w.-]+ +\S/.test(command ?? "");
  return {
    what: say(`The Server did not start: ${name.en} was not found.`, `Server 没有启动：找不到${name.zh}。`),
    next: holdsArguments
      ? say(
          'Keep only the program in "command", and move the rest into "args".',
          '"command" 里只写程序名，其余部分请移到 "args" 里。',
        )
      : say(
          "Install it, or write its full path in the configuration: a Host may not search the same folders (PATH) as your terminal.",
          "请先安装它，或在配置里写出它的完整路径：Host 查找命令的目录（PATH）可能和终端不同。",
        ),
  };
}

/** No two groups of a pattern may have one name, so each alternative captures the command under a letter of its own. */
function commandIn(values: Values): string | undefined {
  return Object.values(values).find((value) => value !== undefined);
}

function stopped(reason: Text, next: Text): CauseWording {
  return { what: sentences(say("The Server could not run.", "Server 没能运行起来。"), reason), next };
}

export function runItYourself({ command }: Situation): Text {
  return command === undefined
    ? say(
        "Run the Server's command in a terminal and read what it prints, or read a remote Server's own log.",
        "请在终端里运行 Server 的启动命令，看看它输出了什么；如果是远程的 Server，请查看它自己的日志。",
      )
    : say(
        `Run ${cite(command)} in a terminal, and read what it prints.`,
        `请在终端里运行 ${cite(command)}，看看它输出了什么。`,
      );
}

function howToSupply(missing: string): Text {
  if (/(?:^|[/\\])(?:~|\$\{?[\w:]+\}?|%\w+%)[/\\]/.test(missing))
    return say(
      "Nothing filled in the ~ or the variable in this path. Write the full path in the configuration.",
      "路径里的 ~ 或变量没有被展开。请在配置里写出完整路径。",
    );
  return /^(?:\/|[A-Z]:)/i.test(missing) && !missing.includes("node_modules")
    ? say(
        "See whether this file exists and has been built, and write its full path in the configuration.",
        "请确认这个文件存在、已经构建好，并在配置里写出它的完整路径。",
      )
    : say(
        "Install the Server's packages again. If npx starts it, first delete the _npx folder in npm's cache.",
        "请重新安装 Server 依赖的包。如果是用 npx 启动的，先删除 npm 缓存里的 _npx 文件夹。",
      );
}

const PROGRAM = String.raw`(?:[^'"\s]{0,200}[/\\])?(?:npx|node|uvx?|python[\d.]*|pipx|docker|bunx?|deno|java|dotnet)(?:\.exe|\.cmd)?`;

/** The Server's program was not found, or stopped for a reason that is well known. */
export const START_SIGNS: readonly Sign[] = [
  {
    kind: "server-crashed",
    role: "cause",
    cues: ["cwd: no such folder"],
    pattern: /^cwd: no such folder: (?<folder>.+)/,
    explain: ({ folder }) => ({
      what: say(
        `The Server did not start: the folder that it should run in, ${cite(folder)}, does not exist.`,
        `Server 没有启动：它的工作目录 ${cite(folder)} 不存在。`,
      ),
      next: say('Correct "cwd" in the configuration.', '请改正配置里的 "cwd"。'),
    }),
  },
  {
    kind: "response-timed-out",
    role: "circumstance",
    cues: ["istening on", "istening at", "unning on", "unning at"],
    pattern:
      /^(?!.*(?:[Dd]ashboard|[Cc]allback|OAuth|[Mm]etrics|[Hh]ealth|Debugger|\bUI\b|[Ss]tdio)).*?(?<said>(?:[Ll]istening|[Rr]unning) (?:on|at):? (?:https?:\/\/[\w.:/[\]-]+|port:? \d+|[\w.]*:\d{2,5}\b))/,
    explain: ({ said }) => ({
      what: say(
        `The Server did not respond on stdio, and printed ${cite(said)}. So it probably speaks HTTP.`,
        `Server 没有通过 stdio 响应，却输出了 ${cite(said)}，所以它用的很可能是 HTTP。`,
      ),
      next: say(
        "Start it yourself and connect to its URL, whose path is often /mcp, or switch it to the stdio transport.",
        "请自己先启动它，再用它的 URL 连接（路径通常是 /mcp）；或者把它改成 stdio 传输方式。",
      ),
    }),
  },
  {
    kind: "command-not-found",
    role: "clue",
    cues: ["ENOENT"],
    pattern: /\bspawn (?<command>(?:(?!spawn )[^"\n]){1,300}?) ENOENT/,
    explain: ({ command }) => notFound(command),
  },
  {
    kind: "command-not-found",
    role: "clue",
    cues: ["is not recognized as", "不是内部或外部命令", "项识别为"],
    pattern: /['"“](?<command>[^'"“”]{1,300})['"”]{1,2} ?(?:is not recognized as|不是内部或外部命令|项识别为)/,
    explain: ({ command = "" }) =>
      /^[A-Z]:\\+Program$/i.test(command)
        ? {
            what: say(
              `The Server did not start: Windows cut the command's path at a space, and found no ${cite(command)}.`,
              `Server 没有启动：Windows 在空格处截断了命令的路径，于是找不到 ${cite(command)}。`,
            ),
            next: say(
              'Use a path with no space in it, or the command "cmd" with "/c" and the program\'s name as its first arguments.',
              '请改用不含空格的路径；或者把命令写成 "cmd"，再把 "/c" 和程序名放在参数的最前面。',
            ),
          }
        : notFound(command),
  },
  {
    kind: "command-not-found",
    role: "clue",
    cues: ["not found", "env: "],
    pattern:
      /command not found: (?<a>\S+)|(?<![^\s:])(?<b>[^\s:]{1,200}): command not found|\bsh: (?:line )?\d+: (?:exec: )?(?<c>[^\s:]+): not found|\benv: ['‘]?(?<d>[\w.-]+)['’]?: No such file|exec: \\?"(?<e>[^"]{1,200}?)\\?": executable file not found|The command "(?<f>[^"]{1,200})" needed to run/,
    explain: (values) => notFound(commandIn(values)),
  },
  {
    kind: "command-not-found",
    role: "clue",
    cues: ["9009", "Failed to spawn", "not found", "failed to start", "Cannot run program", "WinError 2]"],
    pattern:
      /Failed to spawn(?: process: No such file|: `(?<a>[^`]+)`)|program not found|failed to start: .{0,40}No such file|Cannot run program "(?<b>[^"]+)"|\[WinError 2\]|\bexit(?:ed with)?(?: code| status)? 9009\b/,
    explain: (values, { command }) => notFound(commandIn(values) ?? command?.split(" ", 1)[0]),
  },
  {
    kind: "command-not-found",
    role: "clue",
    cues: ["o such file", "not found"],
    // Only a well-known program's name tells a missing command from any other missing file.
    pattern: new RegExp(
      String.raw`No such file or directory:? \\?['"](?<a>${PROGRAM})\\?['"]|fork/exec (?<b>\S+): no such file|(?:[Cc]ommand|[Ee]xecutable) \\?['"\x60]?(?<c>${PROGRAM})\\?['"\x60]? (?:was )?not found`,
    ),
    explain: (values) => notFound(commandIn(values)),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["No module named", "cannot import name"],
    // Python names the first part of a path that it does not find, so the package before the dot is there.
    pattern:
      /(?<reason>No module named \\?['"](?<a>\w+)\.(?!__main__)[\w.]*\w\\?['"]|cannot import name \\?'\w+\\?' from \\?'(?<b>\w+)[\w.]*\\?')(?:\. (?<advice>.+))?/,
    explain: ({ reason, a, b, advice }) =>
      stopped(
        say(
          `Python found ${cite(a ?? b)}, but not what the Server imports from it: ${cite(reason)}.`,
          `Python 找到了 ${cite(a ?? b)}，但里面没有 Server 要导入的内容：${cite(reason)}。`,
        ),
        sentences(
          advice !== undefined && say(`The error adds: ${cite(advice)}.`, `错误信息还说：${cite(advice)}。`),
          say(
            "Install the packages in the versions that the Server was written for, and see that no file of your own has that package's name.",
            "请按 Server 编写时所用的版本安装依赖包，并确认你自己的文件没有和这个包重名。",
          ),
        ),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["No module named"],
    pattern: /No module named \\?['"]?(?<name>[\w.-]*\w)(?:\\?['"])?/,
    explain: ({ name }) =>
      stopped(
        say(`The Python that ran it has no module ${cite(name)}.`, `运行它的 Python 里没有 ${cite(name)} 模块。`),
        say(
          "Install the package into that same Python, or put the full path of the Python that has it into the configuration.",
          "请把相应的包装到这个 Python 里，或在配置里写出已装好该包的那个 Python 的完整路径。",
        ),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["Cannot find module", "Cannot find package", "can't open file"],
    pattern: /(?:Cannot find (?:module|package)|can't open file) \\?['"]?(?<name>(?:(?!\. )[^'"\n]){1,300})['"]?/,
    explain: ({ name = "" }) =>
      stopped(say(`It did not find ${cite(name)}.`, `它找不到 ${cite(name)}。`), howToSupply(name)),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["ReferenceError", "SyntaxError", "npm is known not", "You must supply a command", "Unexpected token"],
    pattern:
      /(?<reason>ReferenceError: (?:\w+Stream|fetch|Headers|Request|Response|File|Blob|crypto|AbortController|structuredClone) is not defined|SyntaxError: Unexpected token '?(?:\?\?=|[.?])'?(?![^\n]*JSON)|npm is known not to run on Node\S* v[\d.]+|You must supply a command|^Unexpected token '?[.?({]'?$)/,
    explain: ({ reason }) =>
      stopped(
        say(`${cite(reason)} usually means that Node.js is too old.`, `${cite(reason)} 通常说明 Node.js 的版本太旧。`),
        say(
          "Install a current Node.js, and write the full path of its node or npx in the configuration: the Host may find an older one first.",
          "请安装较新的 Node.js，并在配置里写出它的 node 或 npx 的完整路径：Host 可能先找到了旧版本。",
        ),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["EADDRINUSE", "ddress already in use"],
    pattern: /(?<reason>(?:EADDRINUSE: )?[Aa]ddress already in use(?: [\w.:]+)?|EADDRINUSE)/,
    explain: ({ reason }) =>
      stopped(
        say(`Its port is taken: ${cite(reason)}.`, `它要用的端口已被占用：${cite(reason)}。`),
        say(
          "Stop the other program, which is often an earlier copy of this Server, or choose another port.",
          "请关掉占用端口的程序（常常是先前启动的同一个 Server），或者换一个端口。",
        ),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: [
      "npm error",
      "npm ERR!",
      "No solution found",
      "Failed to build",
      "Failed to download",
      "Failed to resolve",
      "Failed to fetch",
      "Failed to install",
      "does not provide any executables",
    ],
    pattern:
      /(?<reason>npm (?:error|ERR!) (?!code |errno |syscall |path |A complete log|404\s*$)\S.*|No solution found when resolving.*|Failed to (?:build|download|resolve|fetch|install)[ :]+`.*|Package \S+ does not provide any executables)/,
    explain: ({ reason }, situation) =>
      stopped(
        say(
          `Its package could not be installed or started: ${cite(reason)}.`,
          `它的软件包没能安装或启动：${cite(reason)}。`,
        ),
        sentences(
          /EACCES|EPERM|EEXIST|ENOTEMPTY/.test(reason ?? "")
            ? say(
                "npm could not write to that folder: make yourself its owner, or delete it if it is a cache.",
                "npm 无法写入这个文件夹：请把它的所有者改成自己；如果它是缓存，也可以直接删除。",
              )
            : say("Check the package's name and the network.", "请检查包名和网络。"),
          runItYourself(situation),
        ),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["Docker daemon", "docker daemon", "error during connect"],
    pattern: /Cannot connect to the Docker daemon|docker daemon is not running|docker: error during connect/,
    explain: () =>
      stopped(
        say("Docker is not running.", "Docker 没有在运行。"),
        say("Start Docker, and then restart the Host.", "请先启动 Docker，再重启 Host。"),
      ),
  },
  {
    kind: "server-crashed",
    role: "clue",
    cues: ["spawn ", "(os error "],
    pattern:
      /(?<reason>\bspawn (?:[^"\n]{1,300}? )?(?:EACCES|EPERM|EINVAL|ENOEXEC|EFTYPE|UNKNOWN|Unknown system error -?\d+)|(?<=start(?:up failed)?: )[^:]{1,100}\(os error (?:[2358]|13|123|193|267)\))/,
    explain: ({ reason }) =>
      stopped(
        say(`The system would not run its command: ${cite(reason)}.`, `系统拒绝运行它的启动命令：${cite(reason)}。`),
        say(
          "The command has to be the path of a program that you may run, and not a folder, a URL or a bare script.",
          "启动命令必须是一个你有权运行的程序的路径，不能是文件夹、网址或单独的脚本文件。",
        ),
      ),
  },
];
