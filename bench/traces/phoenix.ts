import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { processorSeconds } from "./processor-time.ts";
import { sendSpans } from "./send.ts";

const VERSION = "20.26.1";
/** It does not start with a newer SDK. */
const PACKAGES = [`arize-phoenix==${VERSION}`, "opentelemetry-sdk<1.45"];
const FOLDER = join(tmpdir(), `plumbline-bench-phoenix-${VERSION}`);
const PYTHON = join(FOLDER, "bin/python");
/** It runs where there is only loopback, so every port is free. */
const ORIGIN = "http://127.0.0.1:6006";
const PATIENCE_MS = 600_000;

export function installPhoenix(): void {
  if (existsSync(join(FOLDER, "bin/phoenix"))) return;
  console.error(`Installing Arize Phoenix ${VERSION} in ${FOLDER}.`);
  execFileSync("python3", ["-m", "venv", FOLDER]);
  execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", ...PACKAGES], { stdio: ["ignore", 2, 2] });
}

/** With its default store, SQLite. It acknowledges spans before it stores them, so they count once they are there. */
export async function measurePhoenix(spans: number): Promise<{ seconds: number; processorSeconds: number }> {
  const store = mkdtempSync(join(tmpdir(), "plumbline-phoenix-"));
  const settings = { PHOENIX_TELEMETRY_ENABLED: "false", PHOENIX_ALLOW_EXTERNAL_RESOURCES: "false" };
  const env = { ...process.env, ...settings, PHOENIX_WORKING_DIR: store, PHOENIX_HOST: "127.0.0.1" };
  const child = spawn(PYTHON, ["-m", "phoenix.server.main", "serve"], { env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(child, "exit");
  const deadline = Date.now() + PATIENCE_MS;

  async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
    while (!(await holds())) {
      if (child.exitCode !== null || Date.now() > deadline) throw new Error("Phoenix stopped, or took too long.");
      await sleep(250);
    }
  }

  try {
    await until(() =>
      fetch(`${ORIGIN}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    const db = new DatabaseSync(join(store, "phoenix.db"), { readOnly: true, timeout: 10_000 });
    const stored = (): number => Number(db.prepare("SELECT count(*) AS spans FROM spans").get()?.spans);
    const [began, used] = [performance.now(), processorSeconds([String(child.pid)])];
    await sendSpans({ url: `${ORIGIN}/v1/traces`, headers: {} }, spans);
    await until(() => stored() >= spans);
    db.close();
    return {
      seconds: (performance.now() - began) / 1000,
      processorSeconds: processorSeconds([String(child.pid)]) - used,
    };
  } finally {
    child.kill("SIGKILL");
    await exited;
    rmSync(store, { recursive: true, force: true });
  }
}
