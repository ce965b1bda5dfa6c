// Measures the engine through the built command: speed.ts [--no-peer] [--spans COUNT] [TRIAL…]
import { parseArgs } from "node:util";
import { hasOnlyLoopback, installPeer, PEER_SCRIPT, rerunWithOnlyLoopback } from "./speed/peer.ts";
import { measure, plumbline, promptfoo } from "./speed/tools.ts";
import { TRIALS } from "./speed/trials.ts";
import { installPhoenix } from "./traces/phoenix.ts";
import { measureTraces } from "./traces/trials.ts";

const { values, positionals } = parseArgs({
  options: { peer: { type: "boolean", default: true }, spans: { type: "string", default: "1000000" } },
  allowNegative: true,
  allowPositionals: true,
});
const NAMES = [...Object.keys(TRIALS), "traces"];
const unknown = positionals.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no trial "${unknown}". There are: ${NAMES.join(", ")}.`);
const isWanted = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
const trials = Object.entries(TRIALS).filter(([name]) => isWanted(name));

if (values.peer) {
  if (trials.length > 0) installPeer();
  if (isWanted("traces")) installPhoenix();
  if (!hasOnlyLoopback()) process.exit(rerunWithOnlyLoopback());
}

if (trials.length > 0) {
  const peer = values.peer ? promptfoo(PEER_SCRIPT) : null;
  // Neither tool should pay for a cold disk cache in its first trial.
  for (const tool of peer ? [plumbline, peer] : [plumbline]) await measure(tool, { cases: 1 });

  console.log("| Work | Plumbline | promptfoo | Target | Met |\n|---|---|---|---|---|");
  for (const [, trial] of trials) {
    const line = await trial(peer);
    const met = line.met === null ? "" : line.met ? "yes" : "no";
    console.log(`| ${[line.work, line.ours, line.peer ?? "", line.target, met].join(" | ")} |`);
  }
}
if (isWanted("traces")) await measureTraces(Number(values.spans), values.peer);
