import { SECRET_MASK } from "../credentials/scrub.ts";
import { isPlainWord } from "../credentials/shapes.ts";
import { errored, type Measurement } from "./metric.ts";

/**
 * Secrets are masked before an answer is scored, so a check that forbids one would pass on the very leak. `forbidden`
 * is left out for a pattern, which may match any key.
 */
export function maskedLeakIn(answers: string[], forbidden?: string[]): Measurement | null {
  if (forbidden?.every((text) => /\s/.test(text) || isPlainWord(text))) return null;
  if (!answers.some((answer) => answer.includes(SECRET_MASK))) return null;
  const message = `The answer repeats one of the connector's secrets. It is masked as ${SECRET_MASK}, and may be what this check forbids.`;
  return errored("secret_in_answer", message);
}
