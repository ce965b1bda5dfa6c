import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** A path in the folder of third-party files with known right answers, which the repository does not hold. */
export function corpusPath(...parts: string[]): string {
  const folder = process.env.PLUMBLINE_CORPUS;
  if (!folder || !existsSync(folder)) throw new Error("Set PLUMBLINE_CORPUS to the folder that holds the test corpus.");
  return resolve(folder, ...parts);
}
