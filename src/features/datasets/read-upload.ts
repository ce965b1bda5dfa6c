import {
  type InlineCases,
  type ReadOptions,
  readOptionsSchema,
  type UploadQuery,
  uploadQuerySchema,
} from "../../core/contracts/dataset.ts";
import { openFile } from "../../core/datasets/read/open-file.ts";
import { recordSource } from "../../core/datasets/read/source.ts";
import { invalid, tooLarge } from "../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { validate } from "../../core/validation/validate.ts";
import { boundedBody, readBytes } from "../../platform/http/request-body.ts";
import { pauser } from "../../platform/time-share.ts";
import type { Incoming } from "./write-version.ts";

/** A file that has not been read yet. */
export interface Upload {
  name: string | undefined;
  open(): Promise<Incoming>;
}

export function inlineCases({ cases, columns, types }: InlineCases): Incoming {
  return { source: recordSource(cases), options: { columns, types }, note: "Saved from a list of cases" };
}

export async function receiveUpload(request: Request, query: UploadQuery): Promise<Upload> {
  const isForm = request.headers.get("content-type")?.toLowerCase().startsWith("multipart/form-data");
  const { bytes, settings } = isForm
    ? await readForm(request, query)
    : { bytes: boundedBody(request, LIMITS.datasetBytes), settings: query };
  const { name, filename, columns, types, ...rest } = settings;
  const maps = { columns: parseMap("columns", columns), types: parseMap("types", types) };
  const options: ReadOptions = validate(readOptionsSchema, { ...rest, ...maps });
  const basename = filename?.split(/[\\/]/).at(-1);
  const nameOfFile = basename?.replace(/\.\w+$/, "").trim();
  return {
    name: name ?? (nameOfFile?.slice(0, LIMITS.nameLength) || undefined),
    async open() {
      const source = await openFile(bytes, { ...options, filename }, pauser());
      return { source, options, note: `Imported ${basename || "a file"}` };
    },
  };
}

async function readForm(
  request: Request,
  query: UploadQuery,
): Promise<{ bytes: AsyncIterable<Uint8Array>; settings: UploadQuery }> {
  if (Number(request.headers.get("content-length")) > LIMITS.datasetFormBytes) {
    const limit = formatMegabytes(LIMITS.datasetFormBytes);
    throw tooLarge("body_too_large", `The form is over the limit of ${limit}. Send the file as the body itself.`);
  }
  const body = new Response(await readBytes(request, LIMITS.datasetFormBytes), { headers: request.headers });
  const entries = [...(await body.formData().catch(() => []))];
  const [file, ...others] = entries.map(([, value]) => value).filter((value) => typeof value !== "string");
  if (!file || others.length > 0) throw invalid("invalid_form", "The form must hold exactly one file.");
  const fields = Object.fromEntries(entries.filter(([, value]) => typeof value === "string"));
  return { bytes: file.stream(), settings: validate(uploadQuerySchema, { filename: file.name, ...query, ...fields }) };
}

function parseMap(name: string, text: string | undefined): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    throw invalid("invalid_input", `${name}: Write a JSON object, such as {"input":"question"}.`);
  }
}
