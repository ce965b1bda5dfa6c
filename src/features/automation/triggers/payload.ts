import * as z from "zod";
import { jsonSchema } from "../../../core/contracts/common.ts";
import { labelsSchema } from "../../../core/contracts/run.ts";
import type { JsonObject } from "../../../core/json.ts";
import { validate } from "../../../core/validation/validate.ts";
import { parseJsonBody } from "../../../platform/http/request-body.ts";
import type { TriggerRow } from "../queries.ts";

/** Other keys are the sender's own business. */
const payloadSchema = z.object({
  labels: unlessList(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String))),
  variables: unlessList(z.record(z.string(), jsonSchema)),
});

const pingSchema = z.object({ zen: z.string(), hook_id: z.number() });

/** Code hosts send lists of their own under these names, and nobody can change what they send. */
function unlessList<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null | undefined> {
  return z.preprocess((value) => (Array.isArray(value) ? null : value), schema.nullish());
}

export interface Payload {
  labels: Record<string, string>;
  variables: JsonObject;
  ignoredVariables: string[];
}

/** What a delivery may set. Where both give a label, the trigger's wins: an admin wrote it. */
export function readPayload(body: Uint8Array, trigger: Pick<TriggerRow, "labels" | "variables">): Payload {
  const payload = validate(payloadSchema, jsonOf(body));
  const { labels } = validate(z.object({ labels: labelsSchema }), { labels: { ...payload.labels, ...trigger.labels } });
  const given = Object.entries(payload.variables ?? {});
  return {
    labels,
    variables: Object.fromEntries(given.filter(([name]) => trigger.variables.includes(name))),
    ignoredVariables: given.map(([name]) => name).filter((name) => !trigger.variables.includes(name)),
  };
}

/** The event's name is not signed, so a ping is also known by its body. */
export function isGitHubPing(headers: Headers, body: Uint8Array): boolean {
  return headers.get("x-github-event") === "ping" || pingSchema.safeParse(jsonOf(body)).success;
}

function jsonOf(body: Uint8Array): unknown {
  const text = new TextDecoder().decode(body);
  // Unless told otherwise, GitHub wraps its JSON in a form.
  return parseJsonBody(text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text);
}
