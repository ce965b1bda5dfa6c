import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";

const COMMAND = join(import.meta.dirname, "../../../bin/plumbline.js");

export interface ServedDemo {
  /** The one-time link that the command printed. */
  link: string;
  stop(): Promise<void>;
}

/** `plumbline serve --demo` on a free port and a temporary store. */
export async function serveDemo(): Promise<ServedDemo> {
  const store = mkdtempSync(join(tmpdir(), "plumbline-demo-"));
  const child = spawn(process.execPath, [COMMAND, "serve", "--demo", "--port", "0", "--data", store]);
  const exited = once(child, "exit");
  const progress = text(child.stderr);

  async function stop(): Promise<void> {
    child.kill();
    await exited;
    rmSync(store, { recursive: true, force: true });
  }

  for await (const line of createInterface(child.stdout)) {
    const link = /^\s+(http\S+)$/.exec(stripVTControlCharacters(line))?.[1];
    if (link) return { link, stop };
  }
  await stop();
  throw new Error(`The demo printed no link:\n${await progress}`);
}
