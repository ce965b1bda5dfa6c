// Measures the engine through the built command: speed.ts [--no-peer] [TRIAL…]
import { parseArgs } from "node:util";
import { hasOnlyLoopback, installPeer, PEER_SCRIPT, rerunWithOnlyLoopback } from "./speed/peer.ts";
import { measure, plumbline, promptfoo } from "./speed/tools.ts";
import { TRIALS } from "./speed/trials.ts";

const { values, positionals } = parseArgs({
  options: { peer: { type: "boolean", default: true } },
  allowNegative: true,
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(TRIALS, name));
if (unknown) throw new Error(`There is no trial "${unknown}". There are: ${Object.keys(TRIALS).join(", ")}.`);

if (values.peer) {
  installPeer();
  if (!hasOnlyLoopback()) process.exit(rerunWithOnlyLoopback());
}
const peer = values.peer ? promptfoo(PEER_SCRIPT) : null;
// Neither tool should pay for a cold disk cache in its first trial.
for (const tool of peer ? [plumbline, peer] : [plumbline]) await measure(tool, { cases: 1 });

console.log("| Work | Plumbline | promptfoo | Target | Met |\n|---|---|---|---|---|");
for (const [name, trial] of Object.entries(TRIALS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const line = await trial(peer);
  const met = line.met === null ? "" : line.met ? "yes" : "no";
  console.log(`| ${[line.work, line.ours, line.peer ?? "", line.target, met].join(" | ")} |`);
}
