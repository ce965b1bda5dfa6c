// Values that pages need. They are apart from the schemas, which would add zod to each of those pages' script.

export const EXPECTED_FIELDS = ["expected_output", "expected_tools", "expected_sources"] as const;

export const EXPORT_FORMATS = ["csv", "tsv", "json", "jsonl"] as const;

export const COLUMN_TYPES = ["text", "number", "boolean", "list", "json", "file"] as const;

export const DEFAULT_UNANSWERABLE_SHARE = 0.2;
