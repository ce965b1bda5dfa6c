import { type AppError, tooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { formatCount } from "../../text.ts";

export const SMALLER_BATCHES = "Send smaller batches: lower OTEL_BSP_MAX_EXPORT_BATCH_SIZE.";

export function tooManySpans(): AppError {
  const limit = formatCount(LIMITS.exportSpans);
  return tooLarge("too_many_spans", `The request holds more than ${limit} spans. ${SMALLER_BATCHES}`);
}

export function tooManyValues(): AppError {
  const limit = formatCount(LIMITS.exportValues);
  return tooLarge("too_many_values", `The request holds more than ${limit} objects and lists. ${SMALLER_BATCHES}`);
}

export function nestedTooDeeply(): AppError {
  return tooLarge("nested_too_deeply", `An attribute is nested more than ${LIMITS.attributeNesting} levels deep.`);
}
