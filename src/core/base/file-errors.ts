import { say, shorten, UserError, type Text } from "./text";

/** Node's error codes come first, then the editor's. */
const CAUSES: readonly (readonly [codes: readonly string[], cause: Text])[] = [
  [["ENOENT", "FileNotFound"], say("There is no such file or folder.", "没有这个文件或文件夹。")],
  [["EACCES", "EPERM", "NoPermissions"], say("Access to it is not permitted.", "没有访问它的权限。")],
  [["EISDIR", "FileIsADirectory"], say("It is a folder.", "这是一个文件夹。")],
  [
    // A new file always gets a free name, so "already exists" can only be about a folder.
    ["ENOTDIR", "EEXIST", "FileNotADirectory", "FileExists"],
    say("Part of the path is a file, where a folder is needed.", "路径里本该是文件夹的地方，却是一个文件。"),
  ],
  [["ENOSPC", "EDQUOT"], say("The disk is full.", "磁盘已满。")],
  [["EFBIG"], say("The file is larger than the system allows.", "文件超过了系统允许的大小。")],
  [["EROFS"], say("The disk is read-only.", "磁盘是只读的。")],
  [["EBUSY"], say("Another program is using it. Close it there first.", "另一个程序正在使用它，请先在那里关闭。")],
  [["ENAMETOOLONG"], say("The name is too long.", "名称太长了。")],
  [["ELOOP"], say("It is a link that leads back to itself.", "这是一个链接，绕了一圈又指回了自己。")],
  [
    ["EIO", "ENODEV", "ENXIO", "Unavailable"],
    say("The disk cannot be reached. It may be unplugged.", "无法访问磁盘，可能是 U 盘被拔掉了。"),
  ],
];

/** Why a file could not be read or written, as a whole sentence in plain words. */
export function causeOfFileError(error: unknown): Text {
  if (error instanceof UserError) return error.text;
  const { code: given, message = "" } = error as { code?: unknown; message?: string };
  // A browser's errors have numbers, which say nothing.
  const code = typeof given === "string" ? given : "Unknown";
  // For most system errors the editor has no code of its own. The system's code is then in the message.
  const known = code === "Unknown" ? (/\bE[A-Z]{2,}(?=:)/.exec(message)?.[0] ?? shorten(message, 300)) : code;
  const cause = CAUSES.find(([codes]) => codes.includes(known))?.[1];
  return cause ?? say(`The system reported: ${known}.`, `系统报告的错误是：${known}。`);
}
