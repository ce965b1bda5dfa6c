import type { Case } from "../contracts/case.ts";
import { holdsCredential } from "../credentials/in-variables.ts";
import { asText } from "../json.ts";
import type { Subject } from "../scoring/index.ts";
import { ends } from "./phrases.ts";
import { passageTrait, type Trait, traitsOf } from "./traits.ts";

/** As much of a reply as causes are found in, and can quote. */
export interface Excerpt {
  text: string;
  /** The start of each passage, by its trait. Only cases that broke have these. */
  passages: Record<Trait, string>;
}

/** A case that passed in the baseline, as it is now. It is small, since thousands are held at once. */
export interface Observation {
  id: string;
  broke: boolean;
  /** Its input and expected output. */
  given: string[];
  tags: string[];
  cells: [column: string, value: string][];
  /** The code of the error that it got in place of a reply. */
  error: string | null;
  now: Excerpt & { traits: Trait[] };
  /** A baseline file has no excerpt, and one of release 0.1.0 no traits either. */
  before: { traits?: Trait[]; excerpt?: Excerpt };
}

const LONGEST_CELL = 100;
const PASSAGE_START = 120;

export function excerptOf({
  actual_output,
  retrieval_context,
}: {
  actual_output: string | null;
  retrieval_context: string[] | null;
}): Excerpt {
  const passages = (retrieval_context ?? []).map((passage) => [passageTrait(passage), passage.slice(0, PASSAGE_START)]);
  // A slice of a string keeps the whole of it in memory, and a copy does not.
  return structuredClone({ text: ends(actual_output ?? ""), passages: Object.fromEntries(passages) });
}

/** `reply` is an answer, or an error's code. */
export function observe(
  item: Case,
  reply: Subject["answer"] | string,
  broke: boolean,
  before: Observation["before"],
): Observation {
  const cells = Object.entries(item.variables).flatMap(([column, value]): Observation["cells"] => {
    const text = typeof value === "object" ? "" : String(value);
    return text !== "" && text.length <= LONGEST_CELL && !holdsCredential(column, text) ? [[column, text]] : [];
  });
  const now =
    typeof reply === "string"
      ? { text: "", passages: {}, traits: [] }
      : {
          ...excerptOf({ ...reply, retrieval_context: broke ? reply.retrieval_context : null }),
          traits: traitsOf(reply),
        };
  const given = structuredClone([asText(item.input), item.expected_output ?? ""].map(ends));
  return {
    id: item.id,
    broke,
    given,
    tags: item.tags ?? [],
    cells,
    error: typeof reply === "string" ? reply : null,
    now,
    before,
  };
}
