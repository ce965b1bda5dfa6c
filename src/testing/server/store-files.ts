import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The files of a store that hold `text`, as UTF-8 or as V8 serializes it. */
export function filesContaining(dataDir: string, text: string): string[] {
  const spellings = [Buffer.from(text), Buffer.from(text, "utf16le")];
  return storeFiles(dataDir).filter((file) => {
    const bytes = contentOf(file);
    return spellings.some((spelling) => bytes.includes(spelling));
  });
}

export function storeFiles(dataDir: string): string[] {
  const entries = readdirSync(dataDir, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** SQLite removes its side files when an object goes idle, which may be after they were listed. */
function contentOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return Buffer.alloc(0);
    throw error;
  }
}
