import type { Case } from "../../core/contracts/case.ts";
import type { Page } from "../../core/contracts/common.ts";
import type { CaseRow, CaseRowQuery, CaseRows, CasesQuery } from "../../core/contracts/dataset.ts";
import { caseColumns, previewOf } from "../../core/datasets/columns/case-columns.ts";
import { type CaseFilter, lineFilter } from "../../core/datasets/filter.ts";
import { caseReader } from "../../core/datasets/import/row-to-case.ts";
import { invalid, notFound } from "../../core/errors.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { findDataset, findVersion, type VersionRow } from "./queries.ts";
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
  const version = await findVersion(db, scope, dataset, Number(cursor?.[1]) || query.version);
  const toCase = caseReader(version.contents);
  const items: Case[] = [];
  let characters = 0;
  for await (const matches of matchingLines(env, scope, dataset.id, version, query, Number(cursor?.[2] ?? 0))) {
    for (const { index, line } of matches) {
      const isFull = items.length === query.limit || characters > PAGE_CHARACTERS;
      if (isFull) return { items, next_cursor: `${version.version}.${index}` };
      items.push(toCase(parseRow(line)));
      characters += line.length;
    }
  }
  return { items, next_cursor: null };
}

/** Without a filter this reads only the chunks asked for. With one it reads them all, to count. */
export async function listRows(env: Env, scope: Scope, datasetId: string, query: CaseRowQuery): Promise<CaseRows> {
  const db = database(env);
  const dataset = await findDataset(db, scope, datasetId);
  if (dataset.version === 0) return { total: 0, items: [] };
  const version = await findVersion(db, scope, dataset, query.version);
  const toCase = caseReader(version.contents);
  const columns = caseColumns(version.contents).filter(({ field }) => field !== "id");
  const isFiltered = Boolean(query.search?.trim() || query.tag);
  const items: CaseRow[] = [];
  let passed = isFiltered ? 0 : query.offset;
  for await (const matches of matchingLines(env, scope, dataset.id, version, query, passed)) {
    const skipped = Math.max(query.offset - passed, 0);
    for (const { index, line } of matches.slice(skipped, skipped + query.limit - items.length)) {
      const item = toCase(parseRow(line));
      const previews = Object.fromEntries(columns.map((column) => [column.name, previewOf(column.valueIn(item))]));
      items.push({ id: item.id, position: index + 1, previews });
    }
    passed += matches.length;
    if (!isFiltered && items.length === query.limit) break;
  }
  return { total: isFiltered ? passed : version.contents.case_count, items };
}

/** For each chunk, the cases from `start` on that pass the filter. */
async function* matchingLines(
  env: Env,
  scope: Scope,
  datasetId: string,
  version: VersionRow,
  filter: CaseFilter,
  start: number,
): AsyncGenerator<{ index: number; line: string }[]> {
  const passes = lineFilter(version.contents, filter);
  const chunks = [...version.chunks];
  let first = 0;
  while (chunks[0] && first + chunks[0].cases <= start) first += chunks.shift()?.cases ?? 0;
  for await (const lines of linesOf(env, scope, datasetId, chunks)) {
    const numbered = lines.map((line, offset) => ({ index: first + offset, line }));
    yield numbered.filter(({ index, line }) => index >= start && passes(line));
    first += lines.length;
  }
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
