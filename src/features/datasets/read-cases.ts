import type { Case } from "../../core/contracts/case.ts";
import type { Page } from "../../core/contracts/common.ts";
import type { CasesQuery } from "../../core/contracts/dataset.ts";
import { caseReader } from "../../core/datasets/row-to-case.ts";
import { invalid, notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { findDataset, findVersion } from "./queries.ts";
import { linesOf, parseRow } from "./storage/chunks.ts";

/** A page of very long cases ends early. */
const PAGE_CHARACTERS = 4_000_000;

/** The cursor names the version too, so an edit between two pages cannot skip or repeat a case. */
export async function listCases(env: Env, scope: Scope, datasetId: string, query: CasesQuery): Promise<Page<Case>> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  if (dataset.version === 0) return { items: [], next_cursor: null };
  const cursor = /^(\d{1,9})\.(\d{1,9})$/.exec(query.cursor ?? "");
  if (query.cursor && !cursor) throw invalid("invalid_input", "cursor: Pass the next_cursor of the page before.");
  const { version, contents, chunks } = await findVersion(db, scope, dataset, Number(cursor?.[1]) || query.version);
  const start = Number(cursor?.[2] ?? 0);
  const toCase = caseReader(contents);
  // As it is written inside a JSON string.
  const needle = JSON.stringify(query.search?.trim().toLowerCase() ?? "").slice(1, -1);

  let position = 0;
  while (chunks[0] && position + chunks[0].cases <= start) position += chunks.shift()?.cases ?? 0;
  const items: Case[] = [];
  let characters = 0;
  for await (const lines of linesOf(env, scope, dataset.id, chunks)) {
    for (const line of lines) {
      position += 1;
      if (position <= start || (needle && !line.toLowerCase().includes(needle))) continue;
      const item = toCase(parseRow(line));
      if (query.tag && !item.tags?.includes(query.tag)) continue;
      const isFull = items.length === query.limit || characters > PAGE_CHARACTERS;
      if (isFull) return { items, next_cursor: `${version}.${position - 1}` };
      items.push(item);
      characters += line.length;
    }
  }
  return { items, next_cursor: null };
}

export async function getCase(
  env: Env,
  scope: Scope,
  datasetId: string,
  caseId: string,
  version: number | undefined,
): Promise<Case> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  const { contents, chunks } = await findVersion(db, scope, dataset, version);
  const opening = `[${JSON.stringify(caseId)},`;
  for await (const lines of linesOf(env, scope, dataset.id, chunks)) {
    const line = lines.find((text) => text.startsWith(opening));
    if (line) return caseReader(contents)(parseRow(line));
  }
  throw notFound("case");
}
