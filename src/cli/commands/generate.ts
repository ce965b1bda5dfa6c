import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { DEFAULT_UNANSWERABLE_SHARE, EXPORT_FORMATS } from "../../core/contracts/constants.ts";
import type { ExportFormat } from "../../core/contracts/dataset.ts";
import type { Drafting, DraftingRequest, Drafts } from "../../core/contracts/drafting.ts";
import { describeForecast, planDrafting } from "../../core/drafting/plan.ts";
import { invalid } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import { withSession } from "../connection/session.ts";
import { namedJudge, onlySavedJudge } from "../drafting/choose-judge.ts";
import { followDrafting, TO_CONTINUE } from "../drafting/follow-drafting.ts";
import { readDocuments } from "../drafting/read-documents.ts";
import { writeDrafts } from "../drafting/write-drafts.ts";
import { EXIT } from "../exit.ts";
import type { GlobalOptions } from "../options.ts";
import { assertKeepsInputs, type Output, planOutputs } from "../runs/outputs.ts";
import { note, oneLine, print, printable, warn } from "../terminal.ts";

interface GenerateOptions extends GlobalOptions {
  count: number;
  output?: string;
  judge?: string;
  unanswerable?: number;
  force?: boolean;
  dryRun?: boolean;
}

export async function generate(paths: string[], options: GenerateOptions): Promise<void> {
  const output = options.dryRun ? null : planOutput(paths, options);
  const named = output && (await namedJudge(options.judge));
  const { count, unanswerable = DEFAULT_UNANSWERABLE_SHARE * 100 } = options;
  const source = { documents: await readDocuments(paths), count, unanswerable_share: unanswerable / 100 };
  const { forecast } = planDrafting(source);
  for (const warning of forecast.warnings) warn(warning);
  (output ? note : print)(describeForecast(forecast));
  if (!output) return;

  await withSession(options, { create: true }, async (session) => {
    const { api, project } = session;
    const body = { ...source, judge: named ?? (await onlySavedJudge(session)) };
    const headers = { "idempotency-key": keyOf(body) };
    const { id } = await api.post("/projects/{project}/draftings", { params: { project }, headers, body });
    const drafting = await followDrafting(session, id);
    const params = { project, drafting: id };
    const drafts = await api.get("/projects/{project}/draftings/{drafting}/drafts", { params });
    reportMissing(drafts);
    if (drafting.status !== "completed" || drafting.counts.errored > 0) {
      note(`${printable(drafting.pause_reason?.message ?? "Some cases are not drafted yet.")} ${TO_CONTINUE}`);
      process.exitCode = EXIT.noVerdict;
      return;
    }
    if (drafts.items.length > 0) await writeDrafts(output, drafts.items);
    else process.exitCode = EXIT.noVerdict;
    await api.delete("/projects/{project}/draftings/{drafting}", { params });
    print(summaryOf(drafting, output.path));
  });
}

function planOutput(paths: string[], { output, force, judge }: GenerateOptions): Output<ExportFormat> {
  if (!output) throw invalid("output_required", "Name the file for the drafts, as in --output drafts.csv.");
  const outputs = planOutputs([output], EXPORT_FORMATS);
  assertKeepsInputs(outputs, [...paths, judge]);
  if (existsSync(output) && !force) {
    const fix = "Choose another name, or add --force to replace it.";
    throw invalid("output_exists", `${output} exists, and may hold cases that someone has checked. ${fix}`);
  }
  return outputs[0] as Output<ExportFormat>;
}

/** The same command finds its unfinished drafting again, also with a corrected key. */
function keyOf({ judge, ...source }: DraftingRequest): string {
  const settings = typeof judge === "string" ? judge : { ...judge, api_key: null };
  return createHash("sha256")
    .update(JSON.stringify([source, settings]))
    .digest("hex");
}

function reportMissing({ missing }: Drafts): void {
  for (const [first, ...others] of Map.groupBy(missing, ({ code }) => code).values()) {
    if (!first) continue;
    const cases = counted(others.length + 1, "case has", "cases have");
    warn(`${cases} no draft, such as one from ${oneLine(first.source)}: ${oneLine(first.message, 300)}`);
  }
}

function summaryOf({ counts, calls, cost_usd, model }: Drafting, path: string): string {
  const cost = `${counted(calls, "call")} to ${oneLine(model)}${cost_usd === null ? "" : `, for $${cost_usd.toFixed(4)}`}`;
  if (counts.drafted === 0) return `No draft passed the checks, in ${cost}. Try a stronger model.`;
  const wrote = `Wrote ${counted(counts.drafted, "draft")} to ${path}, in ${cost}.`;
  return `${wrote}\nThey are model-labelled. Read them, and correct or delete the wrong ones, before a suite uses the file.`;
}
