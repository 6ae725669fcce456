import * as vscode from "vscode";
import { NOTE_PROMPT, titleOfNote } from "../classroom/note-words";
import type { Facts } from "../core";
import { say, UserError } from "../core/base/text";
import { showSource } from "./editors";
import { workspaceEditOf } from "./ranges";
import type { Services } from "./services";

/** Add Note takes a file and an offset in it, or else means the place where the cursor last was. */
export async function addNote(services: Services, uri: unknown, offset: unknown): Promise<void> {
  const { document, file } = await services.fileMeant(uri);
  refuseUnlessWritable(file.facts());
  const place = typeof offset === "number" ? document.positionAt(offset) : undefined;
  const editor = await showSource(document, { selection: place && new vscode.Range(place, place) });
  // The text can be edited while the box is open, and the cursor follows such edits.
  const cursor = (): number => document.offsetAt(editor.selection.active);

  const text = await vscode.window.showInputBox({
    title: services.language.of(titleOfNote(file, document.getText(), cursor())),
    prompt: services.language.of(NOTE_PROMPT),
    ignoreFocusOut: true,
  });
  if (!text?.trim()) return;
  const { file: edited } = await services.fileMeant(document.uri);
  refuseUnlessWritable(edited.facts());
  if (!(await vscode.workspace.applyEdit(workspaceEditOf(document, [edited.noteEdit(cursor(), text)]))))
    throw new UserError(
      say(`The file cannot be edited. Your note was: ${text}`, `这个文件不能编辑。你写的批注是：${text}`),
    );
}

function refuseUnlessWritable({ isMisdecoded, refusal, kind }: Facts): void {
  const refuse = (en: string, zh: string): never => {
    throw new UserError(say(`No note can be added. ${en}`, `不能添加批注。${zh}`));
  };
  if (isMisdecoded)
    refuse(
      "The file is not UTF-8, and saving it would lose text. Reopen it with its own encoding first.",
      "这个文件不是 UTF-8 编码，现在保存会丢失文字。请先用正确的编码重新打开。",
    );
  if (refusal) refuse("The file could not be read.", "这个文件无法读取。");
  if (kind === "log")
    refuse(
      "This is another program's log, which has no comments. New Fixture copies an exchange into a file of your own.",
      "这是其他程序的日志，不能写注释。可以先用“新建样例”（New Fixture）把一次往返复制到自己的文件里。",
    );
  if (kind === "markdown" || kind === "text")
    refuse(
      "Notes go in a file of messages. New Fixture copies an exchange from here into one.",
      "批注只能写在报文文件里。可以先用“新建样例”（New Fixture）把这里的一次往返复制过去。",
    );
  if (kind === "configuration")
    refuse(
      "This is a Server configuration, which a comment could break.",
      "这是一份 Server 配置，加上注释可能让它无法使用。",
    );
}
