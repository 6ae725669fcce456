// The peer as a whole process: SCHEMA FILE.
import { readFileSync } from "node:fs";
import { peerFor } from "./peer";

const [schemaFile, file] = process.argv.slice(2);
void peerFor(schemaFile)(readFileSync(file, "utf8")).then((problems) => console.log(JSON.stringify(problems)));
