// Values that pages need. They are apart from the schemas, which would add zod to each of those pages' script.

export const EXPECTED_FIELDS = ["expected_output", "expected_tools", "expected_sources"] as const;

export const EXPORT_FORMATS = ["csv", "tsv", "json", "jsonl"] as const;

export const COLUMN_TYPES = ["text", "number", "boolean", "list", "json", "file"] as const;

export const DEFAULT_UNANSWERABLE_SHARE = 0.2;

export const CONNECTOR_KINDS = ["http", "websocket", "a2a", "mcp", "ag_ui"] as const;

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

export const RESPONSE_FORMATS = ["auto", "json", "sse", "ndjson", "key_value", "yaml", "text"] as const;

/** The paths that every connector may have. An empty one counts as not set. */
export const STANDARD_FIELDS = [
  "actual_output",
  "retrieval_context",
  "source_ids",
  "tools_called",
  "reasoning",
  "token_usage",
  "system_prompt",
  "model",
  "trace",
] as const;

export const LIST_FIELDS: string[] = [
  "retrieval_context",
  "source_ids",
  "tools_called",
] satisfies (typeof STANDARD_FIELDS)[number][];

export const DIALECT_NAMES = [
  "openai_chat",
  "openai_responses",
  "anthropic",
  "gemini",
  "vercel_ui",
  "vercel_data",
  "dify",
  "langserve",
  "langgraph",
  "ollama",
  "ag_ui",
  "a2a",
  "mcp",
  "json",
  "text",
] as const;

export const JWT_ALGORITHMS = [
  ...["HS256", "HS384", "HS512", "RS256", "RS384", "RS512"],
  ...["PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"],
] as const;

export const HMAC_ALGORITHMS = ["sha256", "sha384", "sha512", "sha1"] as const;

export const HMAC_ENCODINGS = ["hex", "base64", "base64url"] as const;

export const SECRET_ENCODINGS = ["text", "hex", "base64"] as const;

export const EXPERIMENT_FORMATS = ["json", "csv", "md"] as const;
