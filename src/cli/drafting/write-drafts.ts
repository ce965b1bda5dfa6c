import type { ExportFormat } from "../../core/contracts/dataset.ts";
import type { Draft } from "../../core/contracts/drafting.ts";
import { exportCases } from "../../core/datasets/export.ts";
import { caseReader, type Layout } from "../../core/datasets/import/row-to-case.ts";
import { columnsOf } from "../../core/drafting/draft.ts";
import { writeWhole } from "../files.ts";
import type { Output } from "../runs/outputs.ts";

const NAMES = ["input", "expected_output", "tags", "source", "source_quote"] as const;
const LAYOUT: Layout = { columns: NAMES.map((name) => ({ name, type: "text" })), mapping: {} };

/** As a dataset's export, so that a suite can name the file as it is. */
export async function writeDrafts({ path, format }: Output<ExportFormat>, drafts: Draft[]): Promise<void> {
  const toCase = caseReader(LAYOUT);
  const cases = drafts.map((draft) => {
    const columns = columnsOf(draft);
    return toCase([draft.id, NAMES.map((name) => columns[name])]);
  });
  await writeWhole(path, await Array.fromAsync(exportCases([cases], LAYOUT, format)));
}
