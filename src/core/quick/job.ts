import type { PollingSettings } from "../contracts/connector.ts";
import type { TestResult } from "../contracts/connector-test.ts";
import { isJsonObject, type Json, parseJson } from "../json.ts";
import { formatPath } from "../paths/syntax.ts";

/** A place where a job's status may be. */
export interface StatusAddress {
  /** For `polling.status_url`. */
  template: string;
  /** For the job that the test started. */
  url: string;
}

interface Leaf {
  path: string;
  /** Its own name and its parent's, in lower case and without separators. */
  name: string;
  parent: string;
  text: string;
}

const PENDING =
  /^(?:queued|enqueued|pending|running|processing|starting|started|in.?progress|submitted|accepted|scheduled|waiting|not.?started)$/i;
const DONE = ["done", "completed", "complete", "succeeded", "success", "successful", "finished", "ready"];
const FAILED = ["failed", "failure", "error", "errored", "cancelled", "canceled", "expired", "timed_out", "aborted"];
const STATUS = /^(?:job|task|run)?(?:status|state|phase)$/;
const JOB_ID = /^(?:job|task|run|operation|prediction|execution|ticket)(?:id)?$/;
const OTHER_ID = /^(?:(?:request|call|query|tracking)?id|uuid|token)$/;
const LINK = /status|poll|result|location|^(?:get|self|href|url|uri|link)$|(?:job|task)(?:url|uri)/;
const LINK_HEADERS = ["operation-location", "location", "content-location"];
const ANSWER = /^(?:answer|reply|response|output|result|content|text)$/;

function leavesOf(value: Json | undefined, keys: string[] = []): Leaf[] {
  if (isJsonObject(value)) {
    return keys.length > 2
      ? []
      : Object.entries(value)
          .slice(0, 100)
          .flatMap(([key, item]) => leavesOf(item, [...keys, key]));
  }
  if (typeof value !== "string" && typeof value !== "number") return [];
  const [name = "", parent = ""] = keys.map((key) => key.toLowerCase().replace(/[\s_-]/g, "")).reverse();
  return [{ path: formatPath(keys), name, parent, text: String(value) }];
}

/** Whether the reply only says that work has begun. */
export function startsJob({ ok, status, raw_body }: TestResult): boolean {
  const leaves = leavesOf(parseJson(raw_body ?? ""));
  if (!ok || leaves.some(({ name, text }) => ANSWER.test(name) && text !== "" && status !== 202 && !PENDING.test(text)))
    return false;
  const isPending = leaves.some(({ name, text }) => STATUS.test(name) && PENDING.test(text));
  const isOnlyId = leaves.some(({ name }) => JOB_ID.test(name)) && leaves.every(({ text }) => !text.includes(" "));
  return status === 202 || isPending || isOnlyId;
}

/** Those that the reply names, and then the usual places for its id. `written` is the request's URL template. */
export function statusAddresses(written: string, { raw_body, exchanges: [exchange] }: TestResult): StatusAddress[] {
  const sent = exchange?.request?.url ?? written;
  const leaves = leavesOf(parseJson(raw_body ?? ""));
  const headers = LINK_HEADERS.flatMap(
    (name) => exchange?.response?.headers.filter((header) => header.name === name) ?? [],
  );
  const links = [
    ...headers.map(({ name, value }) => ({ path: `headers.${name}`, text: value })),
    ...leaves
      .filter(({ name, parent }) => LINK.test(name) && !/cancel|stream/.test(name + parent))
      .toSorted(statusFirst),
  ].filter(({ text }) => /^(?:https?:\/)?\//.test(text) && URL.canParse(text, sent));
  const named = links.map(({ path, text }) => ({ template: placeholder(path), url: new URL(text, sent).href }));

  const id = [JOB_ID, OTHER_ID].map((kind) => leaves.find(({ name }) => kind.test(name))).find(Boolean);
  if (!id) return named;
  const base = written.replace(/[?#].*/s, "").replace(/\/$/, "");
  const folder = base.replace(/(?<=\/\/.*)\/[^/]*$/, "");
  const origin = /^\w+:\/\/[^/]*/.exec(base)?.[0] ?? folder;
  const siblings = ["jobs", "status", "tasks", "result", "results", "job", "task", "runs"];
  const places = [
    ...[`${base}/*`, `${base}/*/status`, `${base}/status/*`, `${folder}/*`],
    ...[folder, origin].flatMap((start) => siblings.map((name) => `${start}/${name}/*`)),
    `${folder}/status?${id.path.split(".").at(-1)}=*`,
  ];
  const guessed = [...new Set(places)].map((place) => ({
    template: place.replace("*", () => placeholder(id.path)),
    url: place.replace("*", () => encodeURIComponent(id.text)),
  }));
  return [...named, ...guessed];
}

function statusFirst(a: Leaf, b: Leaf): number {
  return Number(/status|poll/.test(b.name)) - Number(/status|poll/.test(a.name));
}

function placeholder(path: string): string {
  return `{{response${path.startsWith("[") ? "" : "."}${path}}}`;
}

/** The settings that a reply of the status URL suggests. Without a status field, the job is done once it has an answer. */
export function pollingFor(template: string, status: string): Partial<PollingSettings> {
  const leaves = leavesOf(parseJson(status));
  const fields = leaves.filter(({ name, text }) => STATUS.test(name) && !/^\d+$/.test(text));
  // An envelope's "status": "success" is about the request, so one that says the job runs, or lies deeper, is preferred.
  const field = fields.find(({ text }) => PENDING.test(text)) ?? fields.at(-1);
  const known = { status_url: template, interval_ms: 500 };
  if (!field) return known;
  const error_field = field.path.replace(/[^.]*$/, "error");
  return {
    ...known,
    status_field: field.path,
    done_values: DONE,
    failed_values: FAILED,
    ...(!field.path.includes("[") && { error_field }),
  };
}
