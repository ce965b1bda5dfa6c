import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { parse } from "smol-toml";
import { ApiError, createClient } from "../../src/client/client.ts";
import { messageOf } from "../../src/core/errors.ts";
import { publish, SECRETS_FILE } from "./publish.ts";
import { wrangler } from "./wrangler.ts";

/** A new workers.dev name takes a while to resolve. */
const LINK_ATTEMPTS = 40;
const LINK_PAUSE_MS = 3_000;

interface Config {
  name: string;
  d1_databases: [{ database_name: string }];
  vars?: { PUBLIC_URL?: string };
}

try {
  const { values } = parseArgs({ options: { "dry-run": { type: "boolean" } } });
  if (values["dry-run"]) wrangler.run(["deploy", "--dry-run"]);
  else await deploy(parse(readFileSync("wrangler.toml", "utf8")) as unknown as Config);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

async function deploy({ name, d1_databases, vars }: Config): Promise<void> {
  const folder = join(".cloudflare", name);
  const published = publish(wrangler, { database: d1_databases[0].database_name, folder });
  const url = vars?.PUBLIC_URL ?? published.url;
  const token = process.env.PLUMBLINE_OPERATOR_TOKEN ?? published.operatorToken;
  console.log(`\nPlumbline is deployed${url ? ` at ${url}` : ""}.`);
  if (published.operatorToken)
    console.log(`Keep a copy of ${join(folder, SECRETS_FILE)}: Cloudflare will not show them.`);
  if (url && token) console.log(await firstOwnerAdvice(url, token));
  else
    console.log(
      'If it has no owner yet, set PLUMBLINE_OPERATOR_TOKEN and run "plumbline operator setup-link --url URL".',
    );
}

async function firstOwnerAdvice(baseUrl: string, apiKey: string): Promise<string> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      const link = await createClient({ baseUrl, apiKey }).post("/operator/setup-links", {});
      return `Make the first owner's account with this one-time link:\n\n  ${link.url}\n`;
    } catch (error) {
      if (error instanceof ApiError && error.problem.status === 409) return "It already has an owner.";
      if (attempt === LINK_ATTEMPTS)
        throw new Error(`${baseUrl} gave no link (${messageOf(error)}). Deploy again to ask anew.`);
      await sleep(LINK_PAUSE_MS);
    }
  }
}
