// Checks a deployment from outside. docs/hosting.md explains the options.
import { Command } from "commander";
import { serverOrigin, wholeNumber } from "../../src/cli/options.ts";
import { createClient } from "../../src/client/client.ts";
import { messageOf } from "../../src/core/errors.ts";
import { type Check, engineChecks, serverChecks } from "./checks.ts";
import { startProbe } from "./probe.ts";

interface SmokeOptions {
  endpoint?: string;
  port: number;
  slow: number;
}

await new Command("npm run smoke --")
  .argument("<url>", "the deployment; set PLUMBLINE_OPERATOR_TOKEN to its token", serverOrigin)
  .option("--endpoint <url>", "an address at which the deployment reaches this machine's --port", serverOrigin)
  .option("--port <port>", "where the test endpoint listens, on 127.0.0.1", wholeNumber(1, 65_535), 8799)
  .option("--slow <seconds>", "how long the slow calls take", wholeNumber(1, 590), 590)
  .action(smoke)
  .parseAsync()
  .catch((error) => {
    console.error(`error: ${messageOf(error)} Check the address and PLUMBLINE_OPERATOR_TOKEN.`);
    process.exitCode = 2;
  });

async function smoke(baseUrl: string, { endpoint, port, slow }: SmokeOptions): Promise<void> {
  const operator = createClient({ baseUrl, apiKey: process.env.PLUMBLINE_OPERATOR_TOKEN });
  const body = { organization: "Smoke test", project: "Smoke test" };
  const { key, project_id: project } = await operator.post("/operator/workspaces", { body });
  const api = createClient({ baseUrl, apiKey: key });
  await report(serverChecks(baseUrl, { api, project }));
  if (!endpoint) return console.log("skip  Runs were not checked. They need --endpoint.");
  const probe = await startProbe(port);
  await report(engineChecks({ api, project, probe, endpoint }, slow));
  probe.close();
}

async function report(checks: Check[]): Promise<void> {
  for (const [title, check] of checks) {
    try {
      console.log(`ok    ${title}: ${await check()}`);
    } catch (error) {
      console.log(`FAIL  ${title}: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
