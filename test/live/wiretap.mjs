// Runs a command and copies its stdin and stdout to PREFIX.in and PREFIX.out: a witness that shares no code with the recorder.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";

const [prefix, command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
process.stdin.on("data", (chunk) => appendFileSync(`${prefix}.in`, chunk)).pipe(child.stdin);
child.stdout.on("data", (chunk) => appendFileSync(`${prefix}.out`, chunk)).pipe(process.stdout);
process.on("SIGTERM", () => child.kill());
child.on("close", () => process.stdin.destroy());
