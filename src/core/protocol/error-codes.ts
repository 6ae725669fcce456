// JSON-RPC's own.
export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;

// MCP's, up to 2025-11-25.
export const RESOURCE_NOT_FOUND = -32002;
export const URL_ELICITATION_REQUIRED = -32042;

// MCP's, from 2026-07-28 on.
export const HEADER_MISMATCH = -32020;
export const MISSING_CAPABILITY = -32021;
export const UNSUPPORTED_VERSION = -32022;

/** The official SDKs refuse an HTTP request with these, before any message in it is read. */
export const TRANSPORT_CODES: readonly unknown[] = [-32000, -32001];
