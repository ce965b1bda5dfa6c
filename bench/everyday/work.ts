import { REPORT_FORMATS } from "../../src/core/contracts/comparison.ts";
import type { SuiteInput } from "../../src/core/contracts/suite.ts";
import { workbook } from "../../src/testing/samples/workbook.ts";
import { listOf, prose } from "../heavy/inputs.ts";

/** In order: a step may use what an earlier one left. */
export type Steps = Record<string, () => Promise<unknown>>;
export type Files = Record<string, string | Uint8Array<ArrayBuffer>>;

export type EverydaySuite = Omit<SuiteInput, "dataset"> & { dataset: { file: string; types?: { receipt: "file" } } };

const TURNS = 4;
const CASES_A_DOCUMENT = 5;
const DOCUMENT_BYTES = 100_000;

export const NAMES = {
  plain: "A plain run, to measure the others by",
  polling: "Polling: two status requests a case",
  conversations: `Conversations of ${TURNS} turns`,
  documents: `Documents: 100 kB a case, each used by ${CASES_A_DOCUMENT}`,
  rescoring: "Rescoring with three evaluators",
  comparing: "Comparing the two",
};

export function suitesOf(
  url: string,
): Record<"plain" | "polling" | "conversations" | "documents" | "rescoring", EverydaySuite> {
  const connector = { url: `${url}/chat`, response: { actual_output: "answer" } };
  const contains = { id: "fact", type: "contains", config: { include_expected: true } } as const;
  const plain = { name: "plain", connector, dataset: { file: "cases.csv" }, evaluators: [contains], concurrency: 50 };
  const polling = { status_url: `${url}/jobs/{{response.id}}`, status_field: "status", interval_ms: 100 };
  const form = { text: [{ name: "message", value: "{{input}}" }], files: [{ name: "receipt", column: "receipt" }] };
  return {
    plain,
    polling: { ...plain, name: "polling", connector: { ...connector, url: `${url}/jobs`, polling } },
    conversations: {
      ...plain,
      name: "conversations",
      connector: { ...connector, body: '{"messages": "{{conversation.messages}}"}' },
      dataset: { file: "turns.jsonl" },
    },
    documents: {
      ...plain,
      name: "documents",
      connector: { ...connector, form },
      dataset: { file: "receipts.jsonl", types: { receipt: "file" } },
    },
    rescoring: {
      ...plain,
      evaluators: [
        contains,
        { id: "words", type: "token_f1", threshold: 0 },
        { id: "short", type: "length", config: { max: 999 } },
      ],
    },
  };
}

export function filesOf(url: string, count: number): Files {
  const cases = listOf(count, (n) => ({
    id: `q${n}`,
    input: `Can I return order ${n}?`,
    expected: "30 days",
    tags: `t${n % 10}`,
  }));
  const table = [Object.keys(cases[0] ?? {}), ...cases.map(Object.values)];
  const lines = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");
  const receipt = (n: number): string => `receipt-${n}.txt`;
  const text = prose(DOCUMENT_BYTES);
  const headers = [{ name: "Content-Type", value: "application/json" }];
  const entries = cases.map(({ input }) => ({
    request: {
      method: "POST",
      url: `${url}/chat`,
      headers,
      postData: { mimeType: "application/json", text: JSON.stringify({ input }) },
    },
  }));
  return {
    "cases.csv": table.map((row) => row.join(",")).join("\n"),
    "cases.jsonl": lines(cases),
    "cases.json": JSON.stringify(cases),
    "cases.xlsx": workbook({ Cases: table }),
    "turns.jsonl": lines(
      cases.map(({ input, ...rest }) => ({ ...rest, turns: listOf(TURNS, (turn) => `${input} ${turn}`) })),
    ),
    "receipts.jsonl": lines(cases.map((item, n) => ({ ...item, receipt: receipt(Math.floor(n / CASES_A_DOCUMENT)) }))),
    ...Object.fromEntries(listOf(Math.ceil(count / CASES_A_DOCUMENT), (n) => [receipt(n), `${n} ${text}`])),
    ...Object.fromEntries(
      Object.entries(suitesOf(url)).map(([name, suite]) => [`${name}.json`, JSON.stringify(suite)]),
    ),
    "requests.har": JSON.stringify({ log: { version: "1.2", entries } }),
    "promptfooconfig.json": JSON.stringify({
      prompts: ["{{input}}"],
      providers: [{ id: "http", config: { url: `${url}/chat`, method: "POST", body: { input: "{{prompt}}" } } }],
      tests: cases.map(({ input, expected }) => ({ vars: { input }, assert: [{ type: "contains", value: expected }] })),
    }),
  };
}

export function commandsOf(): Record<string, string> {
  return {
    [NAMES.plain]: "run plain.json",
    [NAMES.rescoring]: "rescore 1 rescoring.json",
    [NAMES.comparing]: "compare 1 2",
    ...Object.fromEntries(
      REPORT_FORMATS.map((format) => [`The report as .${format}`, `resume 2 --output report.${format}`]),
    ),
    [NAMES.polling]: "run polling.json",
    [NAMES.conversations]: "run conversations.json",
    [NAMES.documents]: "run documents.json",
    "Importing a HAR file, with a request for each case": "import requests.har",
    "Importing a promptfoo configuration": "import promptfooconfig.json --output imported",
  };
}
