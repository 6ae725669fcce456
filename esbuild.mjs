// Builds dist/. Everything is bundled, so nothing is installed at run time.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { BROWSER, bundle } from "./build/bundle.mjs";
import { saveFixtureNames } from "./build/fixture-names.mjs";
import { licencesOf } from "./build/licences.mjs";
import { bundlePage, savePage } from "./build/page.mjs";
import { bundleServer, savePracticeMaterial } from "./build/server.mjs";
import { bundleCommandLine, bundleExtension } from "./build/shells.mjs";
import { writeTypes } from "./build/types.mjs";
import generateValidators from "./generate.mjs";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await generateValidators();
const [pageInputs, ...otherInputs] = await Promise.all([
  bundlePage(),
  bundleCommandLine(),
  bundleExtension(),
  bundleServer(),
  bundle("src/webview/panel/main.tsx", "dist/panel.js", BROWSER),
  bundle("src/webview/lesson/main.tsx", "dist/lesson.js", BROWSER),
]);
writeTypes("src/library/index.ts", "dist/library.d.ts");
writeTypes("src/core/present/report-types.ts", "dist/report-types.d.ts");
await savePracticeMaterial();
savePage(pageInputs);
saveFixtureNames();
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf([pageInputs, otherInputs].flat(2)));
