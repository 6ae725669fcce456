import { asArray, asObject, isObject, isWrittenAlike, type Json, type JsonObject } from "../base/json";

/**
 * A long recording lists the same tools again and again. Each schema that repeats is kept as one object, so that whatever
 * is worked out about it is worked out once.
 */
export class RepeatedSchemas {
  private readonly latest = new Map<Json | undefined, JsonObject>();

  /** The message has just been parsed, and stays equal to what it was. */
  shareIn(message: JsonObject): void {
    const tools = asArray(asObject(message.result)?.tools);
    if (!tools) return;
    for (const tool of tools.filter(isObject)) {
      const earlier = this.latest.get(tool.name);
      for (const member of ["inputSchema", "outputSchema"]) {
        const schema = earlier?.[member];
        if (schema && isWrittenAlike(schema, tool[member])) tool[member] = schema;
      }
      this.latest.set(tool.name, tool);
    }
  }
}
