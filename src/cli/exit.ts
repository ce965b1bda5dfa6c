import { CommanderError } from "commander";
import { ApiError } from "../client/client.ts";
import { AppError, messageOf } from "../core/errors.ts";
import { note, paintNote, printable } from "./terminal.ts";

export const EXIT = { passed: 0, failed: 1, badInput: 2, noVerdict: 3 } as const;

/** Says what went wrong, and gives the exit code. No fault of ours may exit 1, which CI reads as a regression. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.badInput;
  note(`${paintNote("red", "error:")} ${printable(messageOf(error))}`);
  if (error instanceof AppError) return error.kind === "unavailable" ? EXIT.noVerdict : EXIT.badInput;
  if (error instanceof ApiError) return error.problem.status >= 500 ? EXIT.noVerdict : EXIT.badInput;
  if (process.env.PLUMBLINE_DEBUG) console.error(error);
  else note("Set PLUMBLINE_DEBUG=1 to see where this came from.");
  return EXIT.noVerdict;
}
