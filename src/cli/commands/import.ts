import { text } from "node:stream/consumers";
import { AppError } from "../../core/errors.ts";
import { importRequest } from "../../core/importers/index.ts";
import { LIMITS } from "../../core/limits.ts";
import { readText } from "../files.ts";
import { print } from "../terminal.ts";

export async function importFile(path: string, { request }: { request?: number }): Promise<void> {
  const written = path === "-" ? await text(process.stdin) : await readText(path, LIMITS.datasetBytes);
  try {
    const { connector, warnings } = importRequest(written, { request });
    print(JSON.stringify({ connector, warnings }, null, 2));
  } catch (error) {
    if (!(error instanceof AppError) || path === "-") throw error;
    throw new AppError(error.kind, error.code, `${path}: ${error.message}`);
  }
}
