// The names that MCP reserves, in `_meta` and among the extensions.

export const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
export const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
export const SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";
export const SUBSCRIPTION_KEY = "io.modelcontextprotocol/subscriptionId";
export const LOG_LEVEL_KEY = "io.modelcontextprotocol/logLevel";
export const RELATED_TASK_KEY = "io.modelcontextprotocol/related-task";
export const TASKS_EXTENSION = "io.modelcontextprotocol/tasks";
