import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { builtinModules } from "node:module";
import typescript from "typescript-eslint";

const EDITOR = ["vscode"];
const NODE = ["node:*", ...builtinModules.map((name) => `/${name}`)];
const folders = (...names) => names.map((name) => `**/${name}`);
const SHELLS = folders("extension", "webview", "cli", "library").concat("**/page/*");
// Checking is offline, so only src/live may start a process or open a socket.
const OUTSIDE_WORLD = "child_process cluster net tls dgram dns http https http2"
  .split(" ")
  .flatMap((name) => [`/${name}`, `node:${name}`]);

/** What each folder may not import; docs/architecture.md gives the reasons. */
const BOUNDARIES = {
  core: [...EDITOR, ...NODE, ...SHELLS, ...folders("diagram", "classroom", "live")],
  diagram: [...EDITOR, ...NODE, ...SHELLS, ...folders("classroom", "live")],
  classroom: [...EDITOR, ...NODE, ...SHELLS, ...folders("live")],
  inspector: [...EDITOR, ...NODE, ...SHELLS, ...folders("classroom", "live")],
  page: [...EDITOR, ...NODE, ...folders("extension", "cli", "library", "live")],
  live: [...EDITOR, ...SHELLS],
  extension: [...NODE, ...folders("cli", "../library"), "**/webview/*"],
  webview: [...EDITOR, ...NODE, ...folders("extension", "cli", "library", "live")],
  cli: [...EDITOR, ...OUTSIDE_WORLD, ...folders("extension", "webview", "library")],
  // It asks V8 for the size of the heap, and uses nothing else of Node.
  library: [...EDITOR, ...NODE, "!node:v8", ...folders("extension", "webview", "cli", "live")],
};

/** The core's folders, in the order in which data flows. Each may import only its own and earlier ones. */
const CORE_LAYERS = [
  ["base"],
  ["protocol", "schema"],
  ["syntax"],
  ["model"],
  ["formats"],
  ["pairing"],
  ["lint"],
  ["rules"],
  ["present"],
  ["ide"],
];

const CORE_DOOR = {
  regex: "/core/(?!base/)",
  message: "Import the core through core/index.ts, or take plain helpers from core/base.",
};

function laterThan(layer) {
  const later = [...CORE_LAYERS.slice(layer + 1).flat(), "checked-file", "index"].join("|");
  return {
    regex: `^(\\.\\./)+(${later})(/|$)|^\\.\\.(/\\.\\.)*$`,
    message: "Data flows one way through the core: see docs/architecture.md.",
  };
}

const restrictImports = (...patterns) => ({ "@typescript-eslint/no-restricted-imports": ["error", { patterns }] });

/** The shells may name the types of src/live, but reach its code only through `import()`. */
const TYPES_OF_LIVE = [{ regex: "^(\\.\\./)+live(/|$)", allowTypeImports: true }];

/** The extension runs in a web worker too, and its files may be on any file system. */
const ANY_HOST = [
  {
    selector: "MemberExpression[property.name='fsPath'], ObjectPattern > Property[key.name='fsPath']",
    message: "A Uri may be on another file system. Use workspace.fs, or diskPathOf from host.ts.",
  },
  {
    selector: "ImportExpression[source.value=/live.index|^node:/]",
    message: "Use loadLive, which refuses where there is no Node.",
  },
];

const ON_DEMAND = { extension: TYPES_OF_LIVE, cli: TYPES_OF_LIVE };

export default defineConfig(
  { ignores: ["dist", ".cache", "**/*.generated.js"] },
  js.configs.recommended,
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      // The editor's API declares Disposable and CodeAction as classes, and documents taking any object of their shape.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["test/**/*.{ts,tsx,mjs}", "build/*.mjs", "*.mjs"],
    extends: [typescript.configs.recommended],
    rules: { "no-undef": "off" },
  },
  // Chinese sentences and examples hold full-width spaces on purpose.
  { rules: { "no-irregular-whitespace": ["error", { skipTemplates: true }] } },
  Object.entries(BOUNDARIES).map(([folder, group]) => ({
    files: [`src/${folder}/**`],
    rules: {
      ...restrictImports({ group }, CORE_DOOR, ...(ON_DEMAND[folder] ?? [])),
      "no-restricted-globals": [
        "error",
        "fetch",
        "WebSocket",
        "XMLHttpRequest",
        ...(group.includes("node:*") ? ["process", "Buffer", "__dirname", "setImmediate"] : []),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportExpression:not([source.value=/main$|verbs|live.index|worker/])",
          message: "Only the command line, its commands, the worker thread and src/live are loaded on demand.",
        },
      ],
    },
  })),
  { files: ["src/extension/**"], rules: { "no-restricted-syntax": ["error", ...ANY_HOST] } },
  CORE_LAYERS.map((names, layer) => ({
    files: names.map((name) => `src/core/${name}/**`),
    rules: restrictImports({ group: BOUNDARIES.core }, laterThan(layer)),
  })),
);
