import type { CaseOutcome } from "../../../core/contracts/verdict.ts";
import { leading } from "../../../core/text.ts";
import { caseIdentifier } from "../../../core/verdict/checks/case-identity.ts";
import { ownCheckKeys } from "../../../core/verdict/checks/own-check-keys.ts";
import { attemptPage, type Range, readAttempts, withAttempts } from "./attempt-pages.ts";
import { packOutcomes } from "./packed-outcomes.ts";
import type { Tables } from "./tables.ts";

export interface OutcomeQuery {
  /** Left out, all. */
  caseIds?: string[];
  /** Which cases get an `identity`, which takes reading and hashing them. */
  identify?: boolean | ((outcome: CaseOutcome) => boolean);
  /** Leaves out the keys of cases' own checks, which only a baseline or a comparison needs. */
  withoutOwn?: boolean;
}

export interface PackedOutcomePage {
  packed: string;
  /** The position to go on from, if there are more. */
  next: number | null;
}

const RESULTS_PER_PAGE = 2_000;
const INPUT_LENGTH = 200;

export function packedOutcomesFrom(tables: Tables, from: number, identify: boolean): PackedOutcomePage {
  const page = pageFrom(tables, from);
  const packed = packOutcomes(caseReader(tables, { identify })(page), attemptPage(tables, page));
  return { packed, next: page[1] < tables.cases.count ? page[1] : null };
}

/** In the dataset's order. No cursor stays open between cases, so the reader may await and write. */
export function* storedOutcomes(tables: Tables, query: OutcomeQuery = {}): Generator<CaseOutcome> {
  const readCases = caseReader(tables, query);
  for (const range of rangesOf(tables, query.caseIds)) {
    const attempts = query.caseIds ? readAttempts(tables, range) : JSON.parse(attemptPage(tables, range));
    yield* withAttempts(readCases(range), range[0], attempts);
  }
}

function pageFrom({ cases, plan }: Tables, from: number): Range {
  return [from, Math.min(cases.count, from + Math.ceil(RESULTS_PER_PAGE / plan.repeats))];
}

function* rangesOf(tables: Tables, caseIds: string[] | undefined): Generator<Range> {
  if (caseIds) for (const position of tables.cases.positionsOf(caseIds).values()) yield [position, position + 1];
  else for (let page = pageFrom(tables, 0); page[0] < page[1]; page = pageFrom(tables, page[1])) yield page;
}

/** Its outcomes have no attempts yet. */
function caseReader({ plan, cases }: Tables, { identify, withoutOwn }: OutcomeQuery): (range: Range) => CaseOutcome[] {
  const identityOf = identify && caseIdentifier(plan.connector.definition, plan.evaluators);
  return ([from, to]) => {
    const outcomes: CaseOutcome[] = [];
    for (let position = from; position < to; position += 1) {
      const { id: case_id, contentHash: content_hash, input: start, critical, tags } = cases.head(position);
      const input = leading(start, INPUT_LENGTH);
      const outcome: CaseOutcome = { case_id, content_hash, input, critical, tags, attempts: [] };
      const item = plan.checks && !withoutOwn ? cases.at(position) : null;
      if (item) outcome.own = ownCheckKeys(plan, item);
      if (identityOf && (identify === true || identify(outcome)))
        outcome.identity = identityOf(item ?? cases.at(position));
      outcomes.push(outcome);
    }
    return outcomes;
  };
}
