// How near each kind of connector comes to the ideal time, against a server made with its protocol's SDK.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SYSTEMS } from "../src/testing/kinds/index.ts";
import { serveSockets } from "../src/testing/kinds/protocols.ts";
import type { StartSystem } from "../src/testing/kinds/system.ts";
import { measureScript } from "./speed/process.ts";

const [CASES, CONCURRENCY, DELAY_MS] = [1_000, 50, 500];
const IDEAL_MS = (CASES / CONCURRENCY) * DELAY_MS;
const wanted = process.argv.slice(2);

/** A WebSocket server that marks no end, so that silence must show it. */
const startLoneFrames: StartSystem = async (behave) => {
  const { url, close } = await serveSockets((socket) =>
    socket.on("message", async (frame) => {
      const { input } = JSON.parse(String(frame));
      socket.send(JSON.stringify(await behave({ input, conversation: "", authorization: undefined })));
    }),
  );
  return { connector: { url }, close };
};

for (const [kind, start] of Object.entries({ ...SYSTEMS, lone_frame: startLoneFrames })) {
  if (wanted.length > 0 && !wanted.includes(kind)) continue;
  let [firstAt, lastAt] = [0, 0];
  const { connector, close } = await start(async ({ input }) => {
    firstAt ||= performance.now();
    await sleep(DELAY_MS);
    lastAt = performance.now();
    return { answer: `For ${input} we make it 42` };
  });
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-"));
  const suite = {
    name: "bench",
    connector,
    dataset: { cases: Array.from({ length: CASES }, (_, n) => ({ input: `question ${n}` })) },
    evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }],
    concurrency: CONCURRENCY,
  };
  writeFileSync(join(folder, "suite.json"), JSON.stringify(suite));
  await measureScript([resolve("bin/plumbline.js"), "run", "suite.json", "--output", "report.json"], folder);
  const { passed } = JSON.parse(readFileSync(join(folder, "report.json"), "utf8")).run.counts;
  console.log(`${kind}: ${((lastAt - firstAt) / IDEAL_MS).toFixed(2)}× ideal, ${passed} of ${CASES} passed`);
  await close();
  rmSync(folder, { recursive: true });
}
