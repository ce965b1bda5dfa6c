import type { Breakdown } from "../../../core/contracts/breakdown.ts";
import { breakdownsOf } from "../../../core/statistics/breakdowns.ts";
import type { KeptScores, ResultRecord } from "../model/records.ts";

export function findBreakdowns(sql: SqlStorage): Breakdown[] {
  const rows = sql.exec<Pick<ResultRecord, "scores">>(
    `SELECT scores FROM results WHERE extra = 0 AND (instr(scores, '"kind":"label"') OR instr(scores, '"kind":"fields"')
      OR instr(scores, '"kind":"preference"'))`,
  );
  return breakdownsOf(parsed(rows));
}

function* parsed(rows: Iterable<{ scores: string }>): Generator<KeptScores> {
  for (const { scores } of rows) yield JSON.parse(scores);
}
