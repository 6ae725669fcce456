export const METHOD_NOT_FOUND = -32601;
