import * as z from "zod";
import type { JsonObject } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { type Failure, failureSchema, nameSchema } from "./common.ts";
import { httpUrlSchema } from "./http-url.ts";
import { etagSchema, usedBySchema } from "./record.ts";
import { relayNameSchema } from "./relay.ts";
import { type JudgeCall, judgeCallSchema } from "./score.ts";

export const JUDGE_PROVIDERS = ["openai", "anthropic", "google", "azure", "workers_ai", "openai_compatible"] as const;
export type JudgeProvider = (typeof JUDGE_PROVIDERS)[number];

const modelSchema = z.string().trim().min(1).max(200);

const baseUrlSchema = httpUrlSchema.refine(
  (url) => !/[?#]/.test(url),
  'Leave out the part from "?" or "#". A key goes in api_key, and an Azure version in api_version.',
);

const settingsShape = {
  provider: z.enum(JUDGE_PROVIDERS),
  /** For Azure, the name of the deployment. */
  model: modelSchema,
  base_url: baseUrlSchema.optional(),
  relay: relayNameSchema.optional().describe("The relay that makes its calls, from inside your network"),
  embedding_model: modelSchema.optional(),
  /** The Cloudflare account of a `workers_ai` judge. */
  account_id: z
    .string()
    .trim()
    .regex(/^\w{1,64}$/, "Use the account id from Cloudflare's dashboard.")
    .optional(),
  /** Selects Azure's dated API in place of `/openai/v1`. */
  api_version: z.string().trim().min(1).max(40).optional(),
  temperature: z.number().min(0).max(2).optional(),
  max_output_tokens: z.int().min(1).max(1_000_000).optional(),
  reasoning_effort: z.enum(["none", "minimal", "low", "medium", "high"]).optional(),
  /** Off, JSON is asked for in the prompt alone. */
  structured_output: z.boolean().default(true),
  cache: z.boolean().default(true),
  timeout_seconds: z.number().positive().max(600).default(60),
  max_retries: z.int().min(0).max(10).default(2),
  concurrency: z.int().min(1).max(LIMITS.concurrency).default(8),
};

export const judgeSettingsSchema = z.object(settingsShape).meta({ id: "JudgeSettings" });
/** A judge's definition without its key. */
export type JudgeSettings = z.output<typeof judgeSettingsSchema>;

function checkProviderNeeds(judge: JudgeSettings, context: z.RefinementCtx): void {
  const report = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
  if (judge.provider === "openai_compatible" && !judge.base_url) {
    report("base_url", "Give the server's address, such as http://127.0.0.1:11434/v1.");
  }
  if (judge.provider === "azure" && !judge.base_url) {
    report("base_url", "Give the resource's address, such as https://NAME.openai.azure.com.");
  }
  if (judge.provider === "workers_ai" && !judge.base_url && !judge.account_id) {
    report("account_id", "Give your Cloudflare account id, or a gateway's address as base_url.");
  }
  if (judge.provider === "anthropic" && judge.embedding_model) {
    report("embedding_model", "Anthropic has no embedding models. Remove this, or choose another provider.");
  }
}

const definitionShape = {
  ...settingsShape,
  /** Left out or empty, the stored key is kept; `null` removes it. */
  api_key: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[\x20-\x7e]*$/, "The key has a line break or a character that is not ASCII. Copy it again.")
    .nullish(),
};

/** The form that a suite file gives inline. */
export const judgeDefinitionSchema = z
  .strictObject(definitionShape)
  .superRefine(checkProviderNeeds)
  .meta({ id: "JudgeDefinition" });
export type JudgeDefinition = z.output<typeof judgeDefinitionSchema>;

export const judgeInputSchema = z
  .strictObject({ name: nameSchema, ...definitionShape })
  .superRefine(checkProviderNeeds);
export type JudgeInput = z.output<typeof judgeInputSchema>;

export const judgeTestSchema = z
  .object({
    ok: z.boolean(),
    error: failureSchema.nullable(),
    warnings: z.array(z.string()),
    call: judgeCallSchema.nullable(),
    embedding_dimensions: z.number().nullable(),
    latency_ms: z.number(),
    tested_at: z.string(),
  })
  .meta({ id: "JudgeTest" });
export type JudgeTest = z.infer<typeof judgeTestSchema>;

export const savedJudgeSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    ...settingsShape,
    has_api_key: z.boolean(),
    /** Forgotten when the judge is edited. */
    last_test: judgeTestSchema.nullable(),
    created_at: z.string(),
    updated_at: z.string(),
    etag: etagSchema,
    used_by: usedBySchema,
  })
  .meta({ id: "Judge" });
export type SavedJudge = z.output<typeof savedJudgeSchema>;

/** What a run keeps of its judge. The key stays a reference. */
const frozenJudgeSchema = z
  .object({
    /** The owner of the key: a saved judge, or the suite of an inline one. */
    id: z.string(),
    /** `null` for an inline judge. */
    name: z.string().nullable(),
    ...settingsShape,
    /** Changes with whatever could change a verdict, and not with the address, key or pacing. */
    fingerprint: z.string(),
  })
  .meta({ id: "FrozenJudge" });
export type FrozenJudge = z.output<typeof frozenJudgeSchema>;

export interface JudgeQuestion {
  system?: string;
  prompt: string;
  /** JSON Schema of the reply: an object at the root, every property required. The asker still checks the reply. */
  schema?: JsonObject;
  /** The same with this case's counts and lengths, which keep a small model from rambling. */
  boundedSchema?: JsonObject;
  /** Plain text can be read too, so the schema is never written into the prompt. */
  takesText?: boolean;
  /** Asks for log-probabilities, which many models do not give. */
  logprobs?: boolean;
  /** For a second asking: goes past the cache, and replaces the reply that it held. */
  fresh?: boolean;
}

export interface TokenLogprob {
  token: string;
  logprob: number;
  /** The likeliest tokens at this place. */
  top: { token: string; logprob: number }[];
}

export interface JudgeReply {
  kind: "replied";
  text: string;
  finish: "stop" | "length" | "refused";
  logprobs?: TokenLogprob[];
  call: JudgeCall;
}

export interface JudgeEmbedding {
  kind: "embedded";
  /** One for each text, in order and of one length. */
  vectors: number[][];
  call: JudgeCall;
}

export type JudgeFault =
  | { kind: "failed"; error: Failure; retryable: boolean }
  | { kind: "throttled"; error: Failure; wait_ms: number | null }
  /** The provider's quota or credit is spent, so no later call can succeed until someone acts. */
  | { kind: "exhausted"; error: Failure };

/** Neither method throws, retries or sleeps: pacing is the caller's. */
export interface Judge {
  ask(question: JudgeQuestion): Promise<JudgeReply | JudgeFault>;
  embed(texts: string[]): Promise<JudgeEmbedding | JudgeFault>;
}
