import { createHash } from "node:crypto";
import type { JudgeQuestion, JudgeSettings } from "../../core/contracts/judge.ts";
import { baseUrlOf } from "./providers/address.ts";

function digest(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

/** Baselines store this, so what goes into it must never change for an existing judge. */
export function fingerprintOf(settings: JudgeSettings): string {
  const { provider, model, embedding_model, temperature, reasoning_effort, structured_output } = settings;
  return digest([provider, model, embedding_model, temperature, reasoning_effort, structured_output]).slice(0, 16);
}

/** Two servers may give one name to different models, so a request's identity includes the address. */
export function requestKeyOf(settings: JudgeSettings, { system, prompt, schema, logprobs }: JudgeQuestion): string {
  const judge = [fingerprintOf(settings), baseUrlOf(settings), settings.api_version, settings.max_output_tokens];
  if (settings.relay) judge.push(settings.relay);
  return digest([...judge, system, prompt, schema, logprobs === true]);
}
