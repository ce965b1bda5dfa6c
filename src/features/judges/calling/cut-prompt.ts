import type { JudgeSettings } from "../../../core/contracts/judge.ts";
import type { JudgeCall } from "../../../core/contracts/score.ts";

const USUAL_CONTEXT_SIZES = [2048, 4096, 8192, 16_384, 32_768, 40_960, 65_536, 131_072, 262_144];
/** Below half of the smallest context, a low count is a server that counts badly. */
const LEAST_CUT_TOKENS = 1024;
/** The context of the smallest embedding models. */
const LEAST_EMBEDDED_TOKENS = 256;
/** Half of the opening tokens that Ollama keeps, which are 4 for most models and 24 for some. */
const KEPT_TOKENS = 16;

// About one token each: a character of a script without spaces, a part of a word or number, or a run of marks.
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|[a-z]{1,9}|[\p{L}\p{M}]{1,4}|\d{1,2}|[^\s\p{L}\d]+/giu;

type Address = Pick<JudgeSettings, "provider" | "base_url">;

function maybeSelfHosted({ provider, base_url }: Address): boolean {
  return provider === "openai_compatible" || (provider === "openai" && base_url !== undefined);
}

function tokensIn(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

function isFarLonger(text: string, read: number): boolean {
  return tokensIn(text) > read * 1.5 && new TextEncoder().encode(text).length > read * 5.5;
}

/**
 * Ollama drops the start of a prompt that does not fit and says nothing, and its OpenAI route takes no context length.
 * What shows it is the count of tokens read: the whole context or half of it, by its version, and too few for the text.
 */
export function wasCut(
  settings: Address,
  { system = "", prompt, token_usage }: Pick<JudgeCall, "system" | "prompt" | "token_usage">,
): boolean {
  const read = token_usage?.input_tokens ?? 0;
  if (!maybeSelfHosted(settings) || read < LEAST_CUT_TOKENS) return false;

  const text = `${system}\n${prompt}`;
  const estimate = tokensIn(text);
  const fillsContext = USUAL_CONTEXT_SIZES.some((size) => read === size || read === size - 1);
  const fillsHalf = USUAL_CONTEXT_SIZES.some((size) => read >= size / 2 && read <= size / 2 + KEPT_TOKENS);
  // Tokenizers differ from the estimate, so the less the count itself says, the further apart the two must be.
  if (fillsContext) return estimate > read * 0.6;
  if (fillsHalf || read % 1000 === 0 || read % 1024 === 0) return estimate > read * 1.4;
  return isFarLonger(text, read);
}

/** Two texts that were cut to the same opening would be alike whatever follows it. */
export function wereTextsCut(settings: Address, texts: string[], read: number): boolean {
  return maybeSelfHosted(settings) && read >= LEAST_EMBEDDED_TOKENS && isFarLonger(texts.join("\n"), read);
}
