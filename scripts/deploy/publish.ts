import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateMasterKey } from "../../src/host/master-key.ts";
import type { Wrangler } from "./wrangler.ts";

export const SECRETS_FILE = "secrets.json";

const GENERATORS: Record<string, () => string> = {
  MASTER_KEY: generateMasterKey,
  OPERATOR_TOKEN: () => randomBytes(32).toString("base64url"),
};

export interface Target {
  database: string;
  /** Keeps the generated secrets, which Cloudflare never shows again. */
  folder: string;
}

export interface Published {
  url: string | null;
  /** Null if the secrets were made on another machine. */
  operatorToken: string | null;
}

/** Each step looks before it creates, so this can be run again at any point. Wrangler makes the bucket and queue. */
export function publish(wrangler: Wrangler, { database, folder }: Target): Published {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!namesFrom(wrangler.read(["d1", "list", "--json"])).includes(database)) {
    wrangler.run(["d1", "create", database, "--no-update-config"]);
  }
  // Tables come first, since the new code expects them.
  wrangler.run(["d1", "migrations", "apply", database, "--remote", "--force"]);
  const deployed = deployedSecrets(wrangler);
  const missing = Object.keys(GENERATORS).filter((name) => !deployed.includes(name));
  const kept = keepSecrets(join(folder, SECRETS_FILE), missing);
  const url = upload(wrangler, folder, Object.fromEntries(missing.map((name) => [name, kept[name]])));
  return { url, operatorToken: kept.OPERATOR_TOKEN ?? null };
}

/** Any doubt stops the deployment: a master key replaced by mistake would make every stored secret unreadable. */
function deployedSecrets(wrangler: Wrangler): string[] {
  const listing = wrangler.read(["secret", "list", "--format", "json"]);
  return !listing.ok && /Worker "[^"]+" not found/.test(listing.stderr) ? [] : namesFrom(listing);
}

function namesFrom({ ok, stdout, stderr }: ReturnType<Wrangler["read"]>): string[] {
  if (!ok) throw new Error(`${stderr.trim()}\nSign in with "npm run wrangler login", or set CLOUDFLARE_API_TOKEN.`);
  // Wrangler may print notices before its JSON.
  const listed: { name: string }[] = JSON.parse(stdout.slice(stdout.search(/^\[\]?$/m)));
  return listed.map(({ name }) => name);
}

/** They are on disk before they are uploaded, so that a failure in between loses none. */
function keepSecrets(file: string, missing: string[]): Record<string, string | undefined> {
  const kept = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  for (const name of missing) kept[name] ??= GENERATORS[name]?.();
  if (missing.length > 0) writeFileSync(file, `${JSON.stringify(kept, null, 2)}\n`, { mode: 0o600, flush: true });
  return kept;
}

/** Gives the address that wrangler reports, if the Worker has one. Secrets that it already has stay. */
function upload(wrangler: Wrangler, folder: string, secrets: Record<string, string | undefined>): string | null {
  const [secretsFile, outputFile] = [join(folder, "new-secrets.json"), join(folder, "output.jsonl")];
  writeFileSync(secretsFile, JSON.stringify(secrets), { mode: 0o600 });
  writeFileSync(outputFile, "");
  try {
    const withSecrets = Object.keys(secrets).length > 0 ? ["--secrets-file", secretsFile] : [];
    wrangler.run(["deploy", ...withSecrets], { WRANGLER_OUTPUT_FILE_PATH: outputFile });
    const lines = readFileSync(outputFile, "utf8").split("\n").filter(Boolean);
    const targets: string[] = lines.flatMap((line) => JSON.parse(line).targets ?? []);
    return targets.find((target) => target.startsWith("https://")) ?? null;
  } finally {
    for (const file of [secretsFile, outputFile]) rmSync(file, { force: true });
  }
}
