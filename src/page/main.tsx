import type { Lesson } from "../classroom/lesson/format";
import { LESSONS_ELEMENT } from "../classroom/web-page";
import { App } from "./app";
import { openDatabase } from "./database";

async function main(): Promise<void> {
  const root = document.getElementById("page");
  // This is the newest feature that the page needs. Without it, the notice in the HTML stays.
  if (!root || !("canParse" in URL)) return;
  const lessons = JSON.parse(document.getElementById(LESSONS_ELEMENT)?.textContent ?? "[]") as Lesson[];
  await App.start(root, lessons, await openDatabase());
  document.getElementById("cannot-run")?.remove();
}

void main();
