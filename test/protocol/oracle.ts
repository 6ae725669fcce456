// The official JSON Schemas, used as protocol-facts advises: the envelope, then the one definition that applies.
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { readFileSync } from "node:fs";
import { sharedPath } from "../support/shared";

const TYPED_ERRORS = new Map([
  [-32042, "URLElicitationRequiredError"],
  [-32021, "MissingRequiredClientCapabilityError"],
  [-32022, "UnsupportedProtocolVersionError"],
]);

export function oracleFor(revision: string) {
  const schema = JSON.parse(readFileSync(sharedPath("spec", `${revision}.schema.json`), "utf8"));
  const section = schema.$defs ? "$defs" : "definitions";
  const definitions = schema[section];
  const ajv = addFormats(new (schema.$defs ? Ajv2020 : Ajv)({ strict: false, inlineRefs: false, messages: false }));
  ajv.addSchema(schema, "mcp");
  const passes = (name, value) => ajv.getSchema(`mcp#/${section}/${name}`)(value);
  const nameOf = ({ $ref }) => $ref.split("/").at(-1);

  /** Each method's definition, kind and senders, from the four unions of what a side may send. */
  const methods = new Map();
  for (const side of ["Client", "Server"]) {
    for (const kind of ["Request", "Notification"]) {
      const union = definitions[side + kind];
      for (const name of union?.anyOf?.map(nameOf) ?? (union ? [side + kind] : [])) {
        const method = definitions[name].properties.method.const;
        const senders = [...(methods.get(method)?.senders ?? []), side.toLowerCase()];
        methods.set(method, { name, kind: kind.toLowerCase(), senders });
      }
    }
  }

  const firstDefined = (...names) => names.find((name) => name in definitions);
  const completeResultOf = (method) => firstDefined(methods.get(method).name.replace(/Request$/, "Result"), "Result");

  function resultOf(method, result) {
    if (revision === "2025-11-25" && result.task !== undefined && /call|create/.test(method)) return "CreateTaskResult";
    const type = revision === "2026-07-28" && typeof result.resultType === "string" ? result.resultType : "complete";
    return type === "complete"
      ? completeResultOf(method)
      : type === "input_required"
        ? "InputRequiredResult"
        : "Result";
  }

  function accepts({ value, kind, method }) {
    if (kind !== "response") {
      return (
        passes(kind === "request" ? "JSONRPCRequest" : "JSONRPCNotification", value) &&
        passes(methods.get(method).name, value)
      );
    }
    if (value.result === undefined) {
      return passes(firstDefined(TYPED_ERRORS.get(value.error?.code), "JSONRPCErrorResponse", "JSONRPCError"), value);
    }
    return (
      passes(firstDefined("JSONRPCResultResponse", "JSONRPCResponse"), value) &&
      passes(resultOf(method, value.result), value.result)
    );
  }

  /** A value with every field of the definition, taking a random way at each union. */
  function sample(part, random, depth = 0) {
    const pick = (list) => list[Math.floor(random() * list.length)];
    const inner = (each) => sample(each, random, depth + 1);
    if (typeof part === "string" || part.$ref) {
      const name = typeof part === "string" ? part : nameOf(part);
      if (name === "JSONValue") return "free";
      return inner(definitions[name]);
    }
    if (part.allOf) return Object.assign({}, ...part.allOf.map(inner));
    if (part.anyOf) return inner(pick(part.anyOf));
    if (part.enum || "const" in part) return pick(part.enum ?? [part.const]);
    const type = pick([part.type].flat());
    if (type === "array") return [inner(part.items)];
    if (type === "object") {
      const members = Object.entries(
        part.properties ?? (part.additionalProperties ? { free: part.additionalProperties } : {}),
      );
      return Object.fromEntries(
        members.map(([key, member]) => [key, key === "resultType" ? "complete" : inner(member)]),
      );
    }
    return { string: part.format === "byte" ? "AAAA" : "demo://a", integer: 1, number: 1, boolean: true, null: null }[
      type ?? "null"
    ];
  }

  /** One full message of each kind that this revision has. */
  function seeds(random) {
    const response = (method, rest) => ({ kind: "response", method, value: { jsonrpc: "2.0", id: 1, ...rest } });
    const present = (...names) => names.filter((name) => name in definitions);
    return [
      ...[...methods].flatMap(([method, { name, kind }]) => {
        const value = { jsonrpc: "2.0", ...(kind === "request" && { id: 1 }), ...sample(name, random) };
        const answers =
          kind === "request" ? [response(method, { result: sample(completeResultOf(method), random) })] : [];
        return [{ kind, method, value }, ...answers];
      }),
      ...present("CreateTaskResult").map((name) => response("tools/call", { result: sample(name, random) })),
      ...present("InputRequiredResult").map((name) =>
        response("tools/call", { result: { ...sample(name, random), resultType: "input_required" } }),
      ),
      ...present("JSONRPCError", "JSONRPCErrorResponse", ...TYPED_ERRORS.values()).map((name) =>
        response("tools/call", sample(name, random)),
      ),
    ];
  }

  return { methods, accepts, seeds };
}
