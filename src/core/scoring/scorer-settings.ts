// A team's own scorer is called as a connector is, and so has the same guard, relays, secrets and masks.
import * as z from "zod";
import { type ConnectorDefinition, connectorDefinitionSchema } from "../contracts/connector.ts";
import type { JsonObject } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { validate } from "../validation/validate.ts";

export const SENT_FIELDS = [
  "case_id",
  "input",
  "actual_output",
  "expected_output",
  "retrieval_context",
  "source_ids",
  "expected_sources",
  "tool_calls",
  "expected_tools",
  "transcript",
  "variables",
] as const;
const USUAL_BODY = JSON.stringify(Object.fromEntries(SENT_FIELDS.map((name) => [name, `{{${name}}}`])));

const connector = connectorDefinitionSchema.shape;

export const requestShape = {
  url: connector.url.meta({ title: "Address", description: "Gets a POST with the case and the answer as JSON." }),
  headers: connector.headers.meta({ title: "Headers", description: "Such as a key." }),
  query: connector.query.meta({ title: "Query params", description: "Added to the address." }),
  relay: connector.relay.meta({ title: "Relay", description: "The relay that reaches it inside your network." }),
  body: z.string().max(100_000).optional().meta({
    title: "Body",
    description: 'In place of the usual one, such as {"text": "{{actual_output}}", "tone": "{{tone}}"}.',
  }),
  secrets: connector.secrets.meta({ title: "Secrets", description: "The values of {{secret.NAME}} in the body." }),
  concurrency: z.int().min(1).max(LIMITS.concurrency).default(8).meta({
    title: "Concurrency",
    description: "The most calls at once. A 429 slows them further.",
  }),
  max_retries: z.int().min(0).max(10).default(2).meta({
    title: "Retries",
    description: "After a timeout, a lost connection or a 5xx.",
  }),
  timeout_seconds: connector.timeout_seconds.meta({ title: "Timeout, in seconds", description: "For each call." }),
};
const requestSchema = z.object(requestShape);
export type ScorerRequestSettings = z.output<typeof requestSchema>;

/** Without the keys that a form left empty. */
export function requestSettingsOf(config: JsonObject | null | undefined): ScorerRequestSettings {
  return validate(
    requestSchema,
    Object.fromEntries(Object.entries(config ?? {}).filter(([, value]) => value !== null)),
  );
}

export function connectorOfScorer(config: JsonObject | null | undefined): ConnectorDefinition {
  const { concurrency: _, body = USUAL_BODY, ...request } = requestSettingsOf(config);
  return connectorDefinitionSchema.parse({ ...request, body, response: { format: "text" } });
}

/** `config` with the request of `kept`, whose secrets have been taken out. */
export function withRequestOf(config: JsonObject | null | undefined, kept: ConnectorDefinition): JsonObject {
  const { url, headers, query, secrets, body } = kept;
  const parts = Object.entries({ headers, query, secrets }).filter(([, part]) => Object.keys(part).length > 0);
  return { ...config, url, ...Object.fromEntries(parts), ...(config?.body && { body }) } as JsonObject;
}

/** How a scorer is reached changes no score, and must not void a baseline. */
export function scoringPartOf(config: JsonObject): JsonObject {
  const {
    headers: _h,
    secrets: _s,
    relay: _r,
    concurrency: _c,
    max_retries: _m,
    timeout_seconds: _t,
    ...rest
  } = config;
  // Each CI job may serve it at an origin of its own.
  return { ...rest, url: String(rest.url).replace(/^\w+:\/\/[^/?#]*/, "") };
}
