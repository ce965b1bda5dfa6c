import type { LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { JudgeReply } from "../../../core/contracts/judge.ts";

/** For providers that always say why they stopped: any reason but a natural end leaves no usable verdict. */
export function statedFinish({ finishReason }: LanguageModelV4GenerateResult): JudgeReply["finish"] {
  return finishReason.unified === "stop" || finishReason.unified === "length" ? finishReason.unified : "refused";
}
