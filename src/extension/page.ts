import * as vscode from "vscode";

/**
 * Loads one of the bundles in `dist` into a webview. The page can load nothing else, and runs no inline script or
 * style. It gets its data by message, so nothing from a file is ever part of its HTML.
 */
export function loadPage(webview: vscode.Webview, { extensionUri }: vscode.ExtensionContext, bundle: string): void {
  const folder = vscode.Uri.joinPath(extensionUri, "dist");
  const address = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${bundle}.${extension}`)).toString();
  const nonce = crypto.randomUUID();
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = `<!DOCTYPE html>
<html>
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address("css")}">
  </head>
  <body><script nonce="${nonce}" src="${address("js")}"></script></body>
</html>`;
}
