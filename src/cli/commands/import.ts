import { text } from "node:stream/consumers";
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
    print(JSON.stringify({ connector, warnings }, null, 2));
  } catch (error) {
    if (!(error instanceof AppError) || path === "-") throw error;
    throw new AppError(error.kind, error.code, `${path}: ${error.message}`);
  }
}
