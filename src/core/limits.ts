const MEGABYTE = 1_000_000;

/** Every size that Plumbline refuses to exceed. */
export const LIMITS = {
  datasetBytes: 100 * MEGABYTE,
  spreadsheetBytes: 20 * MEGABYTE,
  /** A dataset sent as a form, which is read whole. */
  datasetFormBytes: 20 * MEGABYTE,
  /** A dataset sent as `{ name, cases }`, which is parsed whole. */
  datasetJsonBytes: 10 * MEGABYTE,
  baselineBytes: 100 * MEGABYTE,
  /** A workbook unpacked, and a version as stored: a small file can repeat one long text without end. */
  expandedBytes: 250 * MEGABYTE,
  sharedStringBytes: 50 * MEGABYTE,
  cases: 250_000,
  /** Of a column, case id, tag or document. */
  nameLength: 200,
  columns: 200,
  caseBytes: MEGABYTE,
  /** A HAR file or Postman collection. A cURL command is held to `requestBytes`. */
  importBytes: 100 * MEGABYTE,
  /** A promptfoo configuration, and each file that it names other than a table. */
  configBytes: 10 * MEGABYTE,
  documentBytes: 25 * MEGABYTE,
  responseBytes: 10 * MEGABYTE,
  urlLength: 16_000,
  yamlTokens: 200_000,
  requestBytes: MEGABYTE,
  nesting: 100,
  patternLength: 2_000,
  /** The size of a pattern's program times the length of the text, which is the most that a search can cost. */
  patternSteps: 10_000_000,
  /** In a search for the last match: the characters that follow each match, added up. */
  patternRereading: 100_000_000,
  /** The values that a path with `..` or a union may look at in one response, and the terms that filters may test. */
  pathVisits: 500_000,
  customFields: 50,
  /** Requests in one `login`, `open` or `close`. */
  steps: 10,
  requestFields: 200,
  callSeconds: 600,
  capturedCharacters: 100_000,
  evaluators: 50,
  savedEvaluators: 500,
  /** Of a case and its turns. Their scores share a row of 2 MB. */
  caseChecks: 500,
  /** In one question to a judge: its whole text, and the sentences, passages or rules that each get a verdict. */
  judgedCharacters: 500_000,
  judgedItems: 300,
  /** In one drafting, and how many draftings a project keeps. */
  drafts: 1_000,
  draftingDocuments: 2_000,
  draftingCharacters: 3_000_000,
  draftings: 200,
  comparedToolCalls: 1_000,
  /** The answer's length times the expected output's, for an edit distance and for ROUGE-L. */
  comparedCharacterPairs: 1_000_000_000,
  /** The answer's length times the number of texts that `contains` looks for. */
  searchedTextPairs: 100_000_000,
  comparedWordPairs: 10_000_000,
  /** In a run's confusion matrix, and in its accuracy by field. */
  countedLabels: 100,
  countedFields: 200,
  /** Reads of a JSON Schema and of the answer, in checking one against the other. */
  schemaSteps: 1_000_000,
  variants: 10,
  repeats: 20,
  turns: 100,
  concurrency: 500,
  scores: 2_000_000,
  /** What a run freezes of its suite, which must fit a 2 MB row. */
  planBytes: 1.5 * MEGABYTE,
  judgeCacheBytes: 500 * MEGABYTE,
  judgeCacheDays: 30,
  /** These four are counted in each project. */
  monitors: 20,
  triggers: 100,
  schedules: 100,
  webhooks: 20,
  /** Kept for each webhook. */
  deliveries: 1_000,
  prices: 1_000,
  /** One OTLP request: its body as sent and once inflated, its spans, and the objects and lists in it. */
  exportBytes: 16 * MEGABYTE,
  exportSpans: 10_000,
  exportValues: 1_000_000,
  attributeNesting: 20,
  /** Stored with each span that it describes. */
  resourceBytes: 20_000,
  spanBytes: MEGABYTE,
  traceBytes: 10 * MEGABYTE,
  traceSpans: 5_000,
  /** Of a trace's input, and of its answer. */
  searchedCharacters: 10_000,
  /** Traces added to a dataset in one request. */
  traceCases: 1_000,
  ownedOrganizations: 100,
  projects: 1_000,
} as const;

export function formatMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export const PASSWORD_LENGTH = { min: 8, max: 128 } as const;
