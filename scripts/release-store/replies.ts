import assert from "node:assert/strict";
import { hash } from "node:crypto";
import type { Json } from "../../src/core/json.ts";
import type { Ids } from "../../src/testing/api/furnished-project.ts";
import { addressOf, operationsOf } from "../../src/testing/api/operations.ts";

/** Their replies depend on the clock, or are about a run or a vote that is yet to come. */
const UNSTORED_ROUTES = /\/(live|socket|invitations|quotas|overview|trace-chart|approval-forecast|ballot)$/;
/** Not every run has the evaluator, and its results hold their reviews. */
const REVIEW = /\/reviews\/\{evaluator\}$/;
/** Reading a store, the passing of time, or a later version's new fields change these. */
const MOVING_FIELDS = ["last_used_at", "next_run_at", "today", "etag"];
/** A release may lay these out as it likes. */
const LAID_OUT = /^(text\/(html|markdown)|application\/xml)/;
const LONGEST_TEXT = 2_000;

/** Reads every record through every route that the server describes, in every format. */
export async function recordReplies(url: string, cookie: string, records: Ids[]): Promise<Record<string, Json>> {
  const reads = (await operationsOf({ url })).filter(
    ({ method, path }) =>
      method === "GET" && /^\/(projects|organizations)/.test(path) && !UNSTORED_ROUTES.test(path) && !REVIEW.test(path),
  );
  const paths = records.flatMap((ids) =>
    reads.flatMap((operation) => {
      const needed: Record<string, string> = operation.path.endsWith("/case-history") ? { case_id: ids.case } : {};
      const queries = [needed, ...operation.formats.map((format) => ({ format }))];
      return queries.map((query) => addressOf({ url: "" }, operation, ids, { query }));
    }),
  );
  const replies: Record<string, Json> = {};
  for (const path of new Set(paths)) replies[path] = await replyTo(url, path, cookie);
  return replies;
}

export async function replyTo(
  url: string,
  path: string,
  cookie: string,
  editCsv = (csv: string): string => csv,
): Promise<Json> {
  const reply = await fetch(url + path, { headers: { cookie } });
  // Each start has a port of its own, which links repeat.
  const text = (await reply.text()).replace(/(?<=127\.0\.0\.1):\d+/g, "");
  assert.equal(reply.status, 200, `GET ${path} answered ${reply.status}: ${text}`);
  const type = reply.headers.get("content-type") ?? "";
  if (type.startsWith("text/csv")) return shortened(editCsv(text));
  if (!type.startsWith("application/json")) return LAID_OUT.test(type) ? null : shortened(text);
  return JSON.parse(text, (key, value) => {
    if (MOVING_FIELDS.includes(key)) return undefined;
    return typeof value === "string" ? shortened(value) : value;
  });
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `sha256:${hash("sha256", text)}` : text;
}
