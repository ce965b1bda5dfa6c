import { text } from "node:stream/consumers";
import { secretsFromEnvironment } from "../../core/credentials/from-environment.ts";
import { AppError, invalid } from "../../core/errors.ts";
import { importRequest } from "../../core/importers/index.ts";
import { LIMITS } from "../../core/limits.ts";
import { readText } from "../files.ts";
import { print } from "../terminal.ts";

export async function importFile(
  path: string,
  { request, output }: { request?: number; output?: string },
): Promise<void> {
  if (output !== undefined) return (await import("./import-promptfoo.ts")).importConfig(path, output);
  const written = path === "-" ? await text(process.stdin) : await readText(path, LIMITS.datasetBytes);
  if (
    /^(?:(?:providers|targets|tests):|\s*\{.{0,2000}"(?:prompts|providers|targets)"\s*:\s*\[)/ms.test(
      written.slice(0, 10_000),
    ) &&
    !/^\W*curl\b|"(?:log|item)"\s*:/m.test(written)
  ) {
    throw invalid("invalid_import", `${path} is a promptfoo configuration. Name a folder for its suite with --output.`);
  }
  try {
    const { connector, warnings } = importRequest(written, { request });
    // What a person sees is pasted into a suite file, and committed. A program needs the values, which it has given.
    const shown = process.stdout.isTTY ? secretsFromEnvironment(connector) : { connector, names: [] };
    if (shown.names.length > 0) warnings.push(`Set these to the request's secrets: ${shown.names.join(", ")}.`);
    print(JSON.stringify({ connector: shown.connector, warnings }, null, 2));
  } catch (error) {
    if (!(error instanceof AppError) || path === "-") throw error;
    throw new AppError(error.kind, error.code, `${path}: ${error.message}`);
  }
}
