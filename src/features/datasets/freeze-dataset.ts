import type { Case } from "../../core/contracts/case.ts";
import type { Column, ColumnMapping, Contents, FrozenDataset } from "../../core/contracts/dataset.ts";
import {
  type Binding,
  bindColumns,
  mergeMappings,
  missingColumn,
  resolveColumn,
} from "../../core/datasets/columns/columns.ts";
import { nestedColumn } from "../../core/datasets/columns/nested-column.ts";
import { caseReader, type Layout, located } from "../../core/datasets/import/row-to-case.ts";
import { Tally } from "../../core/datasets/import/tally.ts";
import { database } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { findDataset, findVersion } from "./queries.ts";
import { linesOf, parseRow, readLines } from "./storage/chunks.ts";

export interface DatasetChoice {
  /** Or its name. */
  id: string;
  version?: number;
  /** On top of the dataset's own mapping. */
  columns?: ColumnMapping;
  /** Names that the run will ask for. Each that stands for a column, however it is spelled, becomes a variable. */
  variables?: string[];
}

export async function freezeDataset(env: Env, scope: Scope, choice: DatasetChoice): Promise<FrozenDataset> {
  const db = database(env);
  const dataset = await findDataset(db, scope, choice.id);
  const { version, contents, chunks } = await findVersion(db, scope, dataset, choice.version);
  const nested = nestedColumns(contents.columns, choice.columns);
  const columns = [...contents.columns, ...nested];
  const names = columns.map((column) => column.name);
  const binding = bindColumns(names, mergeMappings(contents.mapping, choice.columns));
  if (binding.missing[0] !== undefined) throw missingColumn(binding.missing[0], names);

  const aliases = (choice.variables ?? [])
    .filter((name) => name !== "input" && !binding.variables.has(name))
    .map((name): [string, number] => [name, resolveColumn(name, names, binding)])
    .filter(([, position]) => position >= 0);
  const layout = {
    columns,
    nested: nested.map((column) => column.name),
    mapping: binding.mapping,
    aliases: Object.fromEntries(aliases.map(([name, position]) => [name, names[position] as string])),
  };
  await assertPathsMatch(linesOf(env, scope, dataset.id, chunks), layout.nested, contents.columns);
  const hasOwnFields = nested.length === 0 && fieldsOf(binding) === fieldsOf(bindColumns(names, contents.mapping));
  const { case_count, tags, evaluator_ids, turn_count, checks } = hasOwnFields
    ? contents
    : await recount(linesOf(env, scope, dataset.id, chunks), layout);
  const bound = new Map<string, number>([...binding.fields, ...binding.variables, ...aliases]);
  return {
    id: dataset.id,
    name: dataset.name,
    version,
    case_count,
    chunk_sizes: chunks.map((chunk) => chunk.cases),
    columns: [...bound].map(([name, position]) => ({ ...(columns[position] as Column), name })),
    tags,
    evaluator_ids,
    turn_count,
    checks,
    storage: { ...layout, chunks: chunks.map((chunk) => chunk.name) },
  };
}

/** Throws `dataset_deleted` once the dataset is gone. */
export async function readChunk(env: Env, scope: Scope, dataset: FrozenDataset, index: number): Promise<Case[]> {
  const lines = await readLines(env, scope, dataset.id, dataset.storage.chunks[index] as string);
  return lines.map(parseRow).map(caseReader(dataset.storage));
}

/** The mapped names that are paths into a saved column. */
function nestedColumns(saved: Column[], mapping: ColumnMapping = {}): Column[] {
  const names = saved.map((column) => column.name);
  return [...new Set(Object.values(mapping))].flatMap((name) => {
    const parent = saved[nestedColumn(name, names)?.parent ?? -1];
    return parent ? [{ name, type: "json", filled: parent.filled }] : [];
  });
}

/** A mistyped path would make every question empty. */
async function assertPathsMatch(batches: AsyncIterable<string[]>, paths: string[], saved: Column[]): Promise<void> {
  if (paths.length === 0) return;
  const names = saved.map((column) => column.name);
  let unmatched = paths;
  for await (const lines of batches) {
    const rows = lines.map(parseRow);
    unmatched = unmatched.filter((name) => {
      const path = nestedColumn(name, names);
      return rows.every(([, cells]) => path?.valueIn(cells) === undefined);
    });
    if (unmatched.length === 0) return;
  }
  throw missingColumn(unmatched[0] as string, names);
}

function fieldsOf({ fields }: Binding): string {
  return [...fields].sort().join();
}

/** Under another mapping the cases were never checked, and a fault must show before the run starts. */
async function recount(
  batches: AsyncIterable<string[]>,
  layout: Layout,
): Promise<Omit<Contents, "columns" | "mapping">> {
  const toCase = caseReader(layout);
  const tally = new Tally("Case");
  let place = 0;
  for await (const lines of batches) {
    for (const line of lines) {
      place += 1;
      try {
        const item = toCase(parseRow(line));
        tally.add(item.id, item, place);
      } catch (error) {
        throw located(error, `Case ${place}`);
      }
    }
  }
  return tally.counts();
}
