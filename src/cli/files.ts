import { createWriteStream, openAsBlob } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { assertNotLfsPointer, LFS_SIGNATURE_LENGTH } from "../core/datasets/read/git-lfs.ts";
import { type AppError, invalid, messageOf, tooLarge } from "../core/errors.ts";
import { formatMegabytes } from "../core/limits.ts";
import { decodeUtf8 } from "../core/text.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check its name",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission was denied",
  ENOSPC: "the disk is full",
};

export function fileError(action: "read" | "write", path: string, error: unknown): AppError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return invalid(`cannot_${action}`, `Cannot ${action} ${path}: ${cause}.`);
}

/** The file's bytes, left on disk until they are read. */
export async function openFile(path: string, maxBytes: number): Promise<Blob> {
  const stats = await stat(path).catch((error) => {
    throw fileError("read", path, error);
  });
  if (!stats.isFile()) throw invalid("cannot_read", `Cannot read ${path}: it is not a plain file.`);
  if (stats.size > maxBytes) {
    throw tooLarge("file_too_large", `${path} is over the limit of ${formatMegabytes(maxBytes)}.`);
  }
  const file = await openAsBlob(path);
  const start = await file
    .slice(0, LFS_SIGNATURE_LENGTH)
    .text()
    .catch((error) => {
      throw fileError("read", path, error);
    });
  assertNotLfsPointer(start, path);
  return file;
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  const bytes = await (await openFile(path, maxBytes)).arrayBuffer().catch((error) => {
    throw fileError("read", path, error);
  });
  return decodeUtf8(bytes, path);
}

/** The file appears whole or not at all, so a failure leaves the earlier one. */
export async function writeWhole(
  path: string,
  content: AsyncIterable<Uint8Array> | string[],
  mode?: number,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(content, createWriteStream(partial, { mode }));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw fileError("write", path, error);
  }
}
