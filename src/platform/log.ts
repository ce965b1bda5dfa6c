import { AsyncLocalStorage } from "node:async_hooks";
import { AppError } from "../core/errors.ts";

/** Ids, codes and numbers. Never a secret, an address or anything that a user wrote. */
export type LogFields = Record<string, string | number | boolean | null | undefined>;

const STACK_FRAMES = 8;
/** Messages that name only our own code or tables. Any other may quote a secret or a case. */
const HARMLESS_MESSAGE =
  /^(?:[\w$.()]+ is not (?:a function|defined|iterable)|Cannot read properties of (?:undefined|null)|(?:D1_ERROR: )?(?:[A-Z ]+ constraint failed|no such (?:table|column))(?:: [\w.]+)?|Network connection lost|Durable Object (?:reset|is overloaded))/;

const requestIds = new AsyncLocalStorage<string>();

/** Every line logged during `work` carries the id. */
export function withRequestId<Result>(requestId: string, work: () => Result): Result {
  return requestIds.run(requestId, work);
}

export function log(level: "info" | "warn" | "error", event: string, fields: LogFields = {}): void {
  const line = { time: new Date().toISOString(), level, event, request_id: requestIds.getStore(), ...fields };
  console[level](JSON.stringify(line));
}

/** Says what was thrown and where. `LOG_ERROR_MESSAGES` adds whole messages, for a server with nothing to hide. */
export function logError(event: string, thrown: unknown, fields: LogFields = {}): void {
  const error = rootCause(thrown instanceof Error ? thrown : new Error(String(thrown)));
  const { name, message, stack = "" } = error;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ {4}at ).*/gm);
  log("error", event, {
    ...fields,
    error: error instanceof AppError ? error.code : name,
    message: process.env.LOG_ERROR_MESSAGES === "true" ? message : HARMLESS_MESSAGE.exec(message)?.[0],
    stack: frames?.slice(0, STACK_FRAMES).join(" < "),
  });
}

function rootCause(error: Error): Error {
  return error.cause instanceof Error ? rootCause(error.cause) : error;
}
