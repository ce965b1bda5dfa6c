import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Draft } from "../contracts/drafting.ts";
import type { Question } from "./inquiries.ts";
import type { Passage } from "./passages.ts";

const NO_ANSWER = "I don't know. The documents do not say.";

export function sourceOf({ document, page, heading }: Passage): string {
  return [document, page && `page ${page}`, heading].filter(Boolean).join(", ");
}

export function draftOf({ input, answer, quote }: Question, passage: Passage): Draft {
  // By its question, so that files from several draftings can be joined.
  const id = `draft-${bytesToHex(sha256(utf8ToBytes(input))).slice(0, 10)}`;
  return { id, input, expected_output: answer ?? NO_ANSWER, source: sourceOf(passage), quote, accepted_into: null };
}

export type DraftColumns = Record<"input" | "expected_output" | "source" | "source_quote", string> & { tags: string[] };

/** As a dataset holds it. The tag stays through a person's corrections, since a model still wrote the rest. */
export function columnsOf({ input, expected_output, source, quote }: Draft): DraftColumns {
  const tags = quote === null ? ["model-labelled", "unanswerable"] : ["model-labelled"];
  return { input, expected_output, tags, source, source_quote: quote ?? "" };
}
