// Where our verdict differs from that of the official JSON Schema on purpose.
export interface Disagreement {
  revision: string;
  method: string;
  /** The path of the changed value, with dots. */
  place: string;
  /** What was put there. Undefined for a deletion. */
  value: unknown;
  isError: boolean;
  weAccept: boolean;
}

export const DIFFERENCES: { reason: string; covers: (disagreement: Disagreement) => boolean }[] = [
  {
    reason: "JSON-RPC answers an unreadable request with a null id, and the official servers do so or omit it.",
    covers: ({ weAccept, place, value, isError }) => weAccept && isError && place === "id" && value == null,
  },
  {
    reason: "A form may ask for any number, and the TypeScript source allows one in the answer.",
    covers: ({ weAccept, place, value }) =>
      weAccept && value === 1.5 && /(^result|inputResponses\.[^.]+)\.content\.[^.]+$/.test(place),
  },
  {
    reason: "The schema's JSONValue lacks fractions and null, which the TypeScript source has.",
    covers: ({ weAccept, revision, place, value }) =>
      weAccept &&
      revision === "2026-07-28" &&
      (value === null || value === 1.5) &&
      /(apabilities|metadata)\./.test(place),
  },
  {
    reason: "JSON Schema allows true and false as subschemas.",
    covers: ({ weAccept, place, value }) => weAccept && value === true && /putSchema\.properties\.[^.]+$/.test(place),
  },
  {
    reason: "Peers accept spaces and other raw characters in a URI or a template, so only its outline is checked.",
    covers: ({ weAccept, place, value }) =>
      weAccept &&
      ((value === "demo://a b" && /\.(uri|url|src|websiteUrl|uriTemplate)$/.test(place)) ||
        (value === "two words" && /\.(uriTemplate|ref\.uri)$/.test(place))),
  },
  {
    reason: "The schema lets a broken list of options pass as a plain text field.",
    covers: ({ weAccept, place }) =>
      !weAccept && /requestedSchema\.properties\.[^.]+\.(enum|enumNames|oneOf)\b/.test(place),
  },
  {
    reason: "The prose requires requestId in a cancellation, though the 2025-11-25 schema does not.",
    covers: ({ weAccept, revision, method, place }) =>
      !weAccept &&
      revision === "2025-11-25" &&
      method === "notifications/cancelled" &&
      /^params(\.requestId)?$/.test(place),
  },
  {
    reason: "The schema defines the related-task metadata but refers to it nowhere.",
    covers: ({ weAccept, place }) => !weAccept && place.includes("/related-task"),
  },
  {
    reason: "_meta is an object everywhere, also in the few params whose definition forgets it.",
    covers: ({ weAccept, method, place }) =>
      !weAccept && place.endsWith("params._meta") && (method.startsWith("tasks/") || place.includes("inputRequests")),
  },
];
