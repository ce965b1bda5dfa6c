import { and, eq, gte, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import type { TraceFilter } from "../../../core/contracts/trace.ts";
import { searchable } from "../../../core/search/searchable.ts";
import { isTraceId } from "../../../core/traces/trace-id.ts";
import { traces } from "./schema.ts";

const LABELS = ["name", "model", "service", "environment", "session_id", "user_id"] as const;

/** The status that this monitor gave a trace, or else the worst that any did. */
export function markOf(monitorId?: string): SQL {
  const start = monitorId ? `${JSON.stringify(monitorId)}:` : ":";
  const cases = ["failed", "errored", "passed", "unscored"].map(
    (status) => sql`when instr(${traces.marks}, ${`${start}"${status}"`}) then ${status}`,
  );
  return sql`(case when ${traces.marks} = '{}' then null ${sql.join(cases, sql` `)} end)`;
}

export function conditionOf(filter: TraceFilter): SQL | undefined {
  const { status, monitor, score_status, min_latency_ms, from, to } = filter;
  const search = searchable(filter.search?.trim() ?? "");
  const given = (value: unknown, condition: () => SQL): SQL | undefined =>
    value === undefined || value === "" ? undefined : condition();
  return and(
    eq(traces.source, filter.source ?? "production"),
    given(from, () => gte(traces.position, Date.parse(from ?? "") * 1000)),
    given(to, () => lt(traces.position, Date.parse(to ?? "") * 1000)),
    given(status, () => (status === "error" ? isNotNull : isNull)(traces.error)),
    given(min_latency_ms, () => gte(traces.latency_ms, min_latency_ms ?? 0)),
    ...LABELS.map((name) => given(filter[name], () => eq(traces[name], filter[name] ?? ""))),
    given(monitor, () => isNotNull(markOf(monitor))),
    given(score_status, () => sql`${markOf(monitor)} = ${score_status}`),
    given(search, () => (isTraceId(search) ? sql`(${traces.id} = ${search} or ${holds(search)})` : holds(search))),
  );
}

/** LIKE is quick and takes 50 bytes at most, so it sifts by the start of the text. */
function holds(search: string): SQL {
  const start = `%${[...search].slice(0, 12).join("").replaceAll("%", "_")}%`;
  const tests = [traces.input, traces.actual_output, traces.inputSearch, traces.outputSearch].map(
    (column) => sql`(${column} like ${start} and instr(lower(${column}), ${search}))`,
  );
  return sql`(${sql.join(tests, sql` or `)})`;
}
