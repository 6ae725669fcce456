// Writes the extension's page for the Marketplace from the two READMEs and the changelog. A relative link would be dead there.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const { publisher, name, version, vsce } = JSON.parse(readFileSync("package.json", "utf8"));

/** A picture has to come over HTTPS. The Marketplace serves the files of a published VSIX from here. */
const PUBLISHED_FILES = `https://${publisher}.vscode-unpkg.net/${publisher}/${name}/${version}/extension`;
const ON_THIS_PAGE = { "README.md": "#mcp-roundtrip", "README.zh-cn.md": "#mcp-roundtrip-中文说明" };

function standAlone(file) {
  return readFileSync(file, "utf8")
    .replace(/<!-- from source -->.*?<!-- end -->\s*/gs, "")
    .replace(/(!?)\[([^\]]*)\]\((?!https:|#)([^)]+)\)/g, (_, isPicture, words, path) => {
      if (isPicture) return `![${words}](${PUBLISHED_FILES}/${path})`;
      return path in ON_THIS_PAGE ? `[${words}](${ON_THIS_PAGE[path]})` : words;
    });
}

mkdirSync(".cache/marketplace", { recursive: true });
writeFileSync(vsce.readmePath, Object.keys(ON_THIS_PAGE).map(standAlone).join("\n"));
writeFileSync(vsce.changelogPath, standAlone("CHANGELOG.md"));
