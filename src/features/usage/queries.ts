import { and, type Column, eq, isNotNull, sql } from "drizzle-orm";
import type { CheckKind } from "../../core/contracts/dataset.ts";
import type { Dependent } from "../../core/contracts/record.ts";
import type { Database } from "../../platform/db/database.ts";
import { schedules, triggers } from "../../platform/db/schema/automation.ts";
import { connectors } from "../../platform/db/schema/connectors.ts";
import { datasets } from "../../platform/db/schema/datasets.ts";
import { evaluators } from "../../platform/db/schema/evaluators.ts";
import { judges } from "../../platform/db/schema/judges.ts";
import { monitors } from "../../platform/db/schema/monitors.ts";
import { suites } from "../../platform/db/schema/suites.ts";
import type { Scope } from "../../platform/scope.ts";
import type { Uses } from "./usage.ts";

type Source = (db: Database, scope: Scope) => Promise<Uses[]>;

/** What a suite defines by itself is an object, and uses nothing. */
function named(...references: unknown[]): string[] {
  return references.filter((reference) => typeof reference === "string");
}

export const ofSuites: Source = async (db, { projectId }) => {
  const rows = await db.select().from(suites).where(eq(suites.projectId, projectId)).orderBy(suites.name);
  return rows.map(({ id, name, definition }) => {
    const { connector, dataset, judge, evaluators, case_evaluators = [], variants = [] } = definition;
    const connectors = [connector, ...variants.map((variant) => variant.connector)];
    const configs = [...evaluators, ...case_evaluators].map((each) => typeof each === "object" && each.config);
    return {
      dependent: { kind: "suite", id, name },
      uses: {
        connector: named(...connectors),
        dataset: [dataset.id],
        judge: named(judge),
        evaluator: named(...evaluators),
        relay: [...connectors, judge, ...configs].flatMap((part) =>
          part && typeof part === "object" ? named(part.relay) : [],
        ),
      },
    };
  });
};

type Relayed = typeof connectors | typeof judges | typeof evaluators;

function ofRelayed(kind: string, table: Relayed, settings: Column, path = "$.relay"): Source {
  const relay = sql<string>`json_extract(${settings}, ${path})`;
  return async (db, { projectId }) => {
    const rows = await db
      .select({ id: table.id, name: table.name, relay })
      .from(table)
      .where(and(eq(table.projectId, projectId), isNotNull(relay)));
    return rows.map(({ id, name, relay }) => ({ dependent: { kind, id, name }, uses: { relay: [relay] } }));
  };
}

const ofDatasets: Source = async (db, { projectId }) => {
  const counts = sql<string>`json_extract(${datasets.contents}, '$.evaluator_ids')`;
  const kinds = sql<string | null>`json_extract(${datasets.contents}, '$.checks.kinds')`;
  const rows = await db
    .select({ id: datasets.id, name: datasets.name, counts, kinds })
    .from(datasets)
    .where(eq(datasets.projectId, projectId));
  return rows.map(({ id, name, counts, kinds }) => {
    const inChecks = (JSON.parse(kinds ?? "[]") as CheckKind[]).map(({ evaluator }) => evaluator);
    return {
      dependent: { kind: "dataset", id, name },
      uses: { evaluator: [...new Set(named(...Object.keys(JSON.parse(counts)), ...inChecks))] },
    };
  });
};

const ofMonitors: Source = async (db, { projectId }) => {
  const rows = await db.select().from(monitors).where(eq(monitors.projectId, projectId));
  return rows.map(({ id, name, settings: { judge, evaluators } }) => ({
    dependent: { kind: "monitor", id, name },
    uses: { judge: named(judge), evaluator: named(...evaluators) },
  }));
};

function ofStarters(kind: string, table: typeof schedules | typeof triggers): Source {
  return async (db, { projectId }) => {
    const rows = await db
      .select({ id: table.id, name: table.name, suite: table.suiteId })
      .from(table)
      .where(eq(table.projectId, projectId));
    return rows.map(({ id, name, suite }) => ({ dependent: { kind, id, name }, uses: { suite: [suite] } }));
  };
}

/** One for each kind of record that refers to others. */
const SOURCES: Source[] = [
  ofDatasets,
  ofSuites,
  ofStarters("schedule", schedules),
  ofStarters("trigger", triggers),
  ofRelayed("connector", connectors, connectors.definition),
  ofRelayed("judge", judges, judges.settings),
  ofRelayed("evaluator", evaluators, evaluators.definition, "$.config.relay"),
  ofMonitors,
];

export async function selectUses(db: Database, scope: Scope): Promise<Uses[]> {
  return (await Promise.all(SOURCES.map((source) => source(db, scope)))).flat();
}

/** What a suite can refer to. Only a connector can be inactive. */
export async function selectUsable(db: Database, { projectId }: Scope): Promise<(Dependent & { active: number })[]> {
  const select = (
    kind: string,
    table: typeof connectors | typeof datasets | typeof judges | typeof evaluators,
    active = sql<number>`1`,
  ) =>
    db
      .select({ kind: sql<string>`${kind}`.as("kind"), id: table.id, name: table.name, active: active.as("active") })
      .from(table)
      .where(eq(table.projectId, projectId));
  const rows = await db.batch([
    select("connector", connectors, sql`${connectors.activeRevision} is ${connectors.revision}`),
    select("dataset", datasets),
    select("judge", judges),
    select("evaluator", evaluators),
  ]);
  return rows.flat();
}
