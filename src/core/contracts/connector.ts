import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { idSchema, nameSchema, timestampSchema } from "./common.ts";
import { CONNECTOR_KINDS, DIALECT_NAMES, HTTP_METHODS, RESPONSE_FORMATS, type STANDARD_FIELDS } from "./constants.ts";
import { etagSchema, usedBySchema } from "./record.ts";
import { relayNameSchema } from "./relay.ts";
import { signingSchema } from "./signing.ts";
import { streamDialectSchema } from "./stream-dialect.ts";

export type ConnectorKind = (typeof CONNECTOR_KINDS)[number];

export type ResponseFormat = (typeof RESPONSE_FORMATS)[number];

/** YAML reads `5` and `true` as other types. Fractions need quotes, since `1.10` would lose a digit. */
const scalarText = z.union([z.string(), z.int(), z.boolean()], "Write this as text, in quotes.").transform(String);
const identifier = z.string().regex(/^[A-Za-z_]\w{0,99}$/, "Use letters, digits and underscores, and no digit first.");
const fieldName = z.string().min(1).max(500);
const address = z.string().trim().min(1).max(16_000);
const path = z.string().trim();
const statuses = (...defaults: string[]) => z.array(scalarText).max(50).default(defaults);

const parameterSchema = z
  .strictObject({
    name: fieldName,
    value: scalarText.default("").describe("A secret is returned empty, and left empty it keeps the stored value"),
    secret: z.boolean().default(false),
    uses: z.array(z.string()).optional().describe("Set by the server: the placeholders in a stored secret value"),
  })
  .meta({ id: "RequestParameter" });
export type RequestParameter = z.output<typeof parameterSchema>;

const formSchema = z.strictObject({
  text: z
    .array(z.strictObject({ name: fieldName, value: scalarText.default("") }))
    .max(LIMITS.requestFields)
    .default([]),
  files: z
    .array(z.strictObject({ name: fieldName, column: fieldName }))
    .max(LIMITS.requestFields)
    .default([]),
});

const method = z.string().toUpperCase().pipe(z.enum(HTTP_METHODS)).default("POST").describe(HTTP_METHODS.join(", "));
const parameters = z.array(parameterSchema).max(LIMITS.requestFields).default([]);
const bodyText = z.string("Write the body as text: put the whole template in quotes.").optional();

const stepSchema = z
  .strictObject({ method, url: address, headers: parameters, query: parameters, body: bodyText })
  .meta({ id: "ConnectorStep" });
export type ConnectorStep = z.output<typeof stepSchema>;
const steps = z.union([stepSchema, z.array(stepSchema).min(1).max(LIMITS.steps)]).optional();

const oauthSchema = z.strictObject({
  token_url: address,
  client_id: z.string().min(1),
  client_secret: z.string().default(""),
  scope: z.string().optional(),
  audience: z.string().optional(),
  client_auth: z.enum(["basic", "body"]).default("basic"),
});
export type OAuthSettings = z.output<typeof oauthSchema>;

const pollingSchema = z.strictObject({
  status_url: address,
  method: z.enum(["GET", "POST"]).default("GET"),
  status_field: path.optional(),
  done_values: statuses("done", "completed", "succeeded"),
  pending_values: statuses("running", "pending", "queued"),
  failed_values: statuses("failed", "error", "cancelled"),
  error_field: path.optional(),
  interval_ms: z.int().min(1).max(600_000).default(2000),
  timeout_seconds: z.number().positive().max(LIMITS.callSeconds).default(120),
});
export type PollingSettings = z.output<typeof pollingSchema>;

const webSocketSchema = z.strictObject({
  opening: z.string().min(1).optional().describe("A template for a frame that is sent once, before the first turn"),
  done_when: path.min(1).optional().describe("A filter for the frame that ends an answer, such as @.type=='done'"),
  quiet_ms: z.int().min(1).max(60_000).optional().describe("An answer also ends after this long a silence"),
  done_on_close: z.boolean().optional().describe("An answer also ends when the server closes the socket normally"),
});
export type WebSocketSettings = z.output<typeof webSocketSchema>;

export type StandardField = (typeof STANDARD_FIELDS)[number];

export const responseMappingSchema = z
  .strictObject({
    format: z.enum(RESPONSE_FORMATS).default("auto"),
    dialect: z.enum(DIALECT_NAMES).or(streamDialectSchema).optional().describe("Left out, it is recognised"),
    actual_output: path.optional(),
    retrieval_context: path.optional(),
    source_ids: path.optional(),
    tools_called: path.optional(),
    reasoning: path.optional(),
    token_usage: path.optional(),
    system_prompt: path.optional(),
    model: path.optional(),
    trace: path.optional(),
    from_trace: z.boolean().optional().describe("Take what the reply lacks, such as tools, from the system's spans"),
    custom: z
      .record(identifier, path.min(1))
      .refine((fields) => Object.keys(fields).length <= LIMITS.customFields, {
        error: `A connector has at most ${LIMITS.customFields} custom fields.`,
      })
      .default({}),
  })
  .meta({ id: "ResponseMapping" });
export type ResponseMapping = z.output<typeof responseMappingSchema>;

const definitionShape = {
  kind: z.enum(CONNECTOR_KINDS).optional().describe("The protocol. Left out, it is http"),
  method,
  url: address,
  headers: parameters,
  query: parameters,
  body: bodyText.describe('Left out, POST, PUT and PATCH send {"input": "{{input}}"}. Empty text sends no body'),
  form: formSchema.optional().describe("A multipart body, in place of `body`"),
  secrets: z.record(identifier, z.string()).default({}).describe("The values of {{secret.NAME}}"),
  secret_origins: z.array(address).max(LIMITS.requestFields).default([]),
  oauth: oauthSchema.optional(),
  signing: signingSchema.optional(),
  login: steps.describe("Made once for all results, and again after a 401. Its reply is {{login.PATH}}"),
  open: steps.describe("Made before a result's first turn. Its reply is {{open.PATH}}"),
  close: steps.describe("Made after a result's last turn"),
  relay: relayNameSchema.optional().describe("The relay that makes its calls, from inside your network"),
  timeout_seconds: z.number().positive().max(LIMITS.callSeconds).default(60),
  max_retries: z.int().min(0).max(10).default(1),
  extra_attempts: z.boolean().default(true).describe("Whether a verdict may ask a case again to rule out noise"),
  polling: pollingSchema.optional(),
  websocket: webSocketSchema.optional(),
  tool: z.string().min(1).max(200).optional().describe("For mcp: the tool to call, unless the server has only one"),
  response: responseMappingSchema.prefault({}),
};

/** How to call a system. This checks the shape; `checkConnector` checks templates, addresses and paths. */
export const connectorDefinitionSchema = z.strictObject(definitionShape).meta({ id: "ConnectorDefinition" });
export type ConnectorDefinition = z.output<typeof connectorDefinitionSchema>;
export type ConnectorDefinitionInput = z.input<typeof connectorDefinitionSchema>;

export const connectorInputSchema = z
  .strictObject({ name: nameSchema, description: z.string().max(2000).default(""), ...definitionShape })
  .meta({ id: "ConnectorInput" });
export type ConnectorInput = z.output<typeof connectorInputSchema>;

export const secretRotationSchema = z
  .strictObject({
    kind: z
      .enum(["header", "query", "secret", "oauth", "signing"])
      .describe("`secret` is a {{secret.NAME}}; `oauth` the client secret; `signing` is named by its key"),
    name: fieldName.optional().describe("Not needed for `oauth`"),
    value: z.string().min(1),
  })
  .meta({ id: "SecretRotation" });
export type SecretRotation = z.output<typeof secretRotationSchema>;

const testSummarySchema = z
  .object({
    ok: z.boolean(),
    status: z.number().nullable(),
    latency_ms: z.number(),
    code: z.string().nullable(),
    tested_at: timestampSchema,
    stale: z.boolean().describe("The request has been edited since"),
  })
  .meta({ id: "ConnectorTestSummary" });
export type TestSummary = z.infer<typeof testSummarySchema>;

export const connectorSchema = z
  .object({
    id: idSchema,
    ...connectorInputSchema.shape,
    active: z.boolean(),
    activation_blocker: z.string().nullable().describe("Why it cannot be activated yet"),
    last_test: testSummarySchema.nullable(),
    variables: z.array(z.string()).describe("Its variables other than input"),
    file_columns: z.array(z.string()),
    uses_input: z.boolean().describe("Whether its request holds the case's input"),
    warnings: z.array(z.string()),
    created_at: timestampSchema,
    updated_at: timestampSchema,
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Connector" });
export type Connector = z.output<typeof connectorSchema>;

/** What a run keeps of its connector. Secrets stay in their table, under `secret_owner`. */
const frozenConnectorSchema = z
  .object({
    id: idSchema.nullable().describe("null for an inline connector"),
    name: z.string(),
    fingerprint: z.string().describe("Changes with the request or the response mapping, but not with a secret"),
    secret_owner: z.string(),
    logged: z.boolean().optional().describe("There is nothing to call: the dataset holds the answers"),
    extra_attempts: z.boolean(),
    definition: connectorDefinitionSchema,
  })
  .meta({ id: "FrozenConnector" });
export type FrozenConnector = z.output<typeof frozenConnectorSchema>;
