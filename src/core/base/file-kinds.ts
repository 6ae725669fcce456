// What can be told of a file at a glance. The core asks this first, and the extension before it loads the core.

/** The names of this product's own files. */
export const MESSAGE_FILE = /\.mcp\.jsonl?$/i;
export const LESSON_FILE = /\.lesson\.json$/i;
export const MARKDOWN_FILE = /\.(?:md|markdown|mdx)$/i;

/** Whether Hosts keep their Servers in files of this name or path. */
export function isConfigurationName(name: string): boolean {
  return /(^|[\\/])(\.?mcp|claude_desktop_config|mcp[_-]config|(cline_)?mcp_settings)\.json$/.test(name);
}

/** A quick first test, which spares most Markdown any more work. */
export function mayHoldMcp(markdown: string): boolean {
  return /jsonrpc|inputSchema|"method"/.test(markdown);
}
