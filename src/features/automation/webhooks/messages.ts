import { createHash } from "node:crypto";
import type { EventType, Obstacle } from "../../../core/contracts/automation.ts";
import type { AlertEvent } from "../../../core/contracts/monitor.ts";
import type { Run } from "../../../core/contracts/run.ts";
import type { VerdictOutcome } from "../../../core/contracts/verdict.ts";
import { formatCount, shortened } from "../../../core/text.ts";
import { percent } from "../../../core/verdict/wording.ts";
import { newId } from "../../../platform/ids.ts";
import type { PublishedEvent } from "../../../platform/outbox/index.ts";
import type { Scope } from "../../../platform/scope.ts";
import type { WebhookRow } from "../queries.ts";
import type { Message } from "./delivery-log.ts";

type Receiver = Pick<WebhookRow, "id" | "format" | "appOrigin">;

const REASONS_SHOWN = 3;
const MAX_LINE_LENGTH = 500;

const HEADLINES: Record<VerdictOutcome, string> = {
  pass: ":white_check_mark: *Passed*",
  fail: ":x: *Failed*",
  inconclusive: ":grey_question: *Inconclusive*",
  invalid: ":warning: *No verdict*",
};

const NOT_OF_A_RUN: Partial<Record<EventType, typeof ofRun>> = {
  "monitor.alert": ofAlert,
  "run.not_started": ofObstacle,
};

export function eventMessage(event: PublishedEvent, webhook: Receiver, scope: Scope, publicUrl?: string): Message {
  const pages = new URL(`/projects/${scope.projectId}/`, publicUrl || webhook.appOrigin);
  const { url, about, text } = (NOT_OF_A_RUN[event.type] ?? ofRun)(event, pages);
  const data = { project_id: scope.projectId, url, ...about };
  const body = webhook.format === "slack" ? { text } : { type: event.type, timestamp: event.createdAt, data };
  // The signed text is joined by full stops, so the id must hold none.
  const message_id = `msg_${createHash("sha256").update(event.id).digest("hex").slice(0, 32)}`;
  return { webhook_id: webhook.id, message_id, event_type: event.type, payload: JSON.stringify(body) };
}

interface Told {
  url: string;
  about: object;
  /** For Slack. */
  text: string;
}

function ofRun(event: PublishedEvent, pages: URL): Told {
  const { run } = event.data as { run: Run };
  const url = new URL(`runs/${run.id}`, pages).href;
  return { url, about: { run }, text: slackText(run, url) };
}

function ofAlert(event: PublishedEvent, pages: URL): Told {
  const { monitor, alert } = event.data as AlertEvent;
  const url = new URL(`monitors/${monitor.id}`, pages).href;
  const text = `:rotating_light: *Alert* <${url}|${slackEscaped(monitor.name)}>\n${slackEscaped(alert.message)}`;
  return { url, about: { monitor, alert }, text };
}

export function testMessage(webhook: Receiver, scope: Scope): Message {
  const type = "webhook.test";
  const body =
    webhook.format === "slack"
      ? { text: "This is a test message from Plumbline." }
      : { type, timestamp: new Date().toISOString(), data: { project_id: scope.projectId } };
  return { webhook_id: webhook.id, message_id: newId("msg"), event_type: type, payload: JSON.stringify(body) };
}

function ofObstacle(event: PublishedEvent, pages: URL): Told {
  const { obstacle } = event.data as { obstacle: Obstacle };
  const url = new URL(`settings/${obstacle.kind}s?edit=${obstacle.id}`, pages).href;
  const link = `<${url}|${slackEscaped(obstacle.name)}>`;
  return {
    url,
    about: { obstacle },
    text: `:warning: *Not started* ${link}\n${slackEscaped(obstacle.reason.message)}`,
  };
}

function slackText(run: Run, url: string): string {
  const link = `<${url}|${slackEscaped(`${run.suite.name} #${run.number}`)}>`;
  if (run.status === "paused") {
    return `:double_vertical_bar: *Paused* ${link}\n${slackEscaped(run.pause_reason?.message ?? "")}`;
  }
  const { passed, failed, errored } = run.counts;
  const rate = run.figures?.pass_rate;
  const counts = `${formatCount(passed)} passed, ${formatCount(failed)} failed, ${formatCount(errored)} errored`;
  return [
    `${HEADLINES[run.verdict?.outcome ?? "invalid"]} ${link}`,
    ...(run.verdict?.reasons.slice(0, REASONS_SHOWN).map(slackEscaped) ?? []),
    ...(run.verdict?.causes?.slice(0, 1).map(({ text }) => slackEscaped(`Likely cause: ${text}`)) ?? []),
    ...(run.verdict?.checks ? [slackEscaped(run.verdict.checks.summary)] : []),
    rate ? `Pass rate ${percent(rate.value)}: ${counts}` : counts,
  ].join("\n");
}

/** Slack makes links and mentions, such as `<!channel>`, of angle brackets. */
function slackEscaped(text: string): string {
  return shortened(text, MAX_LINE_LENGTH).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
