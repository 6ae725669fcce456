import type { JsonObject } from "../base/json";
import { entryLine, type Entry } from "../formats/own/write-entry";
import { RECORDING_FORMAT } from "../model/fixture";
import { findSecrets, LineMasker, maskSecrets } from "./secrets";
import { unescaped } from "./secrets/escapes";
import { KnownSecrets, randomPartsOf } from "./secrets/known-secrets";
import { maskHeaders } from "./shown/mask-headers";

/** Makes the lines of one connection's recording. It remembers each secret, and masks it where it comes again with no name. */
export class RecordingMasker {
  private readonly known = new KnownSecrets();
  private readonly strayLines = { client: new LineMasker(), server: new LineMasker() };

  constructor(secrets: readonly string[] = []) {
    for (const secret of secrets) this.known.add(secret);
  }

  /** Remembers the secrets that have a telling name or shape, as in an environment or a command's arguments. */
  learnNamed(settings: object): void {
    this.learnFrom(JSON.stringify(settings));
  }

  /** Remembers what looks random in values whose names may tell nothing, such as the headers that a user gave. */
  learnValues(values: Iterable<string>): void {
    for (const value of values) for (const part of randomPartsOf(value)) this.known.add(part);
  }

  /** Any text of this connection, such as its stderr. */
  mask(text: string): string {
    this.learnFrom(text);
    return maskSecrets(text, this.known);
  }

  /** An entry as it may be written to disk. */
  line(entry: Entry): string {
    if (entry.headers) this.learnNamed(entry.headers);
    const body = "json" in entry ? entry.json : "";
    const content = this.contentOf(entry);
    const headers = entry.headers && maskHeaders(Object.entries(entry.headers), body, (json) => this.mask(json));
    const statusDetail = entry.statusDetail && this.mask(entry.statusDetail);
    return entryLine({ ...entry, ...content, headers, statusDetail });
  }

  /** The first line: how the recording was made, and the settings of the fixture that was sent. */
  header(facts: JsonObject, fixture: JsonObject): string {
    const header = { evidence: "recorded", recording: { format: RECORDING_FORMAT, ...facts }, ...fixture };
    return this.mask(JSON.stringify(header));
  }

  private contentOf(entry: Entry): { json: string } | { text: string } | { detail: string | undefined } | undefined {
    if ("json" in entry) return { json: this.mask(entry.json) };
    if ("event" in entry) return { detail: entry.detail && this.mask(entry.detail) };
    if (!("text" in entry)) return undefined;
    this.learnFrom(entry.text);
    return { text: this.mask(this.strayLines[entry.from ?? "server"].mask(entry.text)) };
  }

  private learnFrom(text: string): void {
    for (const { span } of findSecrets(text)) this.known.add(unescaped(text.slice(span.start, span.end)));
  }
}
