import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

/** A news article, a model's summary of it, and whether most of three people found every sentence supported. */
export interface QagsCase {
  id: string;
  input: string;
  retrieval_context: string[];
  actual_output: string;
  label: "pass" | "fail";
}

export type Half = "tune" | "report";

/** Each half is fixed, and shuffled so that the two labels take turns: its first cases are a balanced sample. */
export function casesOf(half: Half): QagsCase[] {
  const hashOf = ({ id }: QagsCase): string => createHash("sha256").update(id).digest("hex");
  const shuffled = ["cnndm.jsonl", "xsum.jsonl"]
    .flatMap((file) => readFileSync(corpusPath("qags", file), "utf8").trim().split("\n"))
    .map((line): QagsCase => JSON.parse(line))
    .sort((a, b) => hashOf(a).localeCompare(hashOf(b), "en"));
  return ["pass", "fail"]
    .flatMap((label) => [...shuffled.filter((each) => each.label === label).entries()])
    .filter(([place]) => place % 2 === (half === "tune" ? 0 : 1))
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each);
}
