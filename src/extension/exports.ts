import * as vscode from "vscode";
import type { DiagramView } from "../core";
import type { Language } from "../core/base/text";
import { toMermaid } from "../diagram/mermaid";
import { toSvg } from "../diagram/svg";
import { chooseDestination, savedNotice, writeText } from "./files";
import type { Services } from "./services";

export const exportSvg = exportAs(".svg", toSvg);
export const exportMermaid = exportAs(".mmd", toMermaid);

function exportAs(ending: string, draw: (view: DiagramView, language: Language) => string) {
  return async (services: Services, source: unknown, destination: unknown): Promise<void> => {
    // An export is of what the panel shows, whichever file was last in the editor.
    const shown = services.diagram();
    const { document, file } = await services.fileMeant(source instanceof vscode.Uri ? source : shown?.uri);
    const filter = shown?.uri.toString() === document.uri.toString() ? shown.filter : undefined;
    const uri = await chooseDestination(document, ending, destination);
    if (!uri) return;
    await writeText(uri, draw(file.diagram(filter), services.language.current));
    services.tell("information", savedNotice(uri));
  };
}
