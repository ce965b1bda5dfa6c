// Everyday work at a usual size and at ten times that, through the API and the command line: everyday.ts [USUAL_CASES]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startTestServer } from "../src/testing/server/server.ts";
import { throughApi } from "./everyday/api.ts";
import { startSystem } from "./everyday/system.ts";
import { commandsOf, filesOf, type Steps } from "./everyday/work.ts";
import { measureScript } from "./speed/process.ts";
import { processorSeconds } from "./traces/processor-time.ts";

const USUAL = Number(process.argv[2] ?? 500);
const GROWTH = 10;
/** Beyond this, ten times the job has cost more than ten times the time, and not by chance. */
const MOST_GROWTH = 13;

type Times = Map<string, { seconds: number; processor?: number }>;

async function timeApi(url: string, cases: number): Promise<Times> {
  const server = await startTestServer();
  try {
    return await timeEach(throughApi(await server.newProject(), url, cases), processorSeconds);
  } finally {
    await server.stop();
  }
}

async function timeCommands(url: string, cases: number): Promise<Times> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-"));
  try {
    for (const [name, content] of Object.entries(filesOf(url, cases))) writeFileSync(join(folder, name), content);
    const steps = Object.entries(commandsOf()).map(([name, command]) => [
      name,
      () => measureScript([resolve("bin/plumbline.js"), ...command.split(" ")], folder),
    ]);
    return await timeEach(Object.fromEntries(steps));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function timeEach(steps: Steps, spent?: () => number): Promise<Times> {
  const times: Times = new Map();
  for (const [name, step] of Object.entries(steps)) {
    const [began, before = 0] = [performance.now(), spent?.()];
    await step();
    times.set(name, { seconds: (performance.now() - began) / 1000, processor: spent && spent() - before });
  }
  return times;
}

const system = await startSystem();
try {
  for (const [way, time] of Object.entries({ API: timeApi, "Command line": timeCommands })) {
    const [usual, large] = [await time(system.url, USUAL), await time(system.url, GROWTH * USUAL)];
    console.log(`\n| ${way} | ${USUAL} cases | ${GROWTH * USUAL} cases | Growth |\n|---|---|---|---|`);
    for (const [name, small] of usual) {
      const big = large.get(name) ?? small;
      const cells = [small, big].map(
        ({ seconds, processor }) =>
          `${seconds.toFixed(2)} s${processor === undefined ? "" : ` (${processor.toFixed(2)} s of workerd)`}`,
      );
      const growth = big.seconds / small.seconds;
      console.log(
        `| ${name} | ${cells.join(" | ")} | ${growth.toFixed(1)}×${growth > MOST_GROWTH ? ", too much" : ""} |`,
      );
    }
  }
} finally {
  await system.close();
}
