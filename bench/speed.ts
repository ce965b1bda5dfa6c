// Measures the engine through the built command: speed.ts [--no-peer] [--spans COUNT] [--rag-cases COUNT] [--python PATH] [TRIAL…]
import { parseArgs } from "node:util";
import { measureNeighbours } from "./heavy/neighbours.ts";
import { installRagPeers, measureRag } from "./rag/trial.ts";
import { hasOnlyLoopback, installPeer, PEER_SCRIPT, rerunWithOnlyLoopback } from "./speed/peer.ts";
import { measure, plumbline, promptfoo } from "./speed/tools.ts";
import { TRIALS } from "./speed/trials.ts";
import { installPhoenix } from "./traces/phoenix.ts";
import { measureTraces } from "./traces/trials.ts";

const { values, positionals } = parseArgs({
  options: {
    peer: { type: "boolean", default: true },
    spans: { type: "string", default: "1000000" },
    "rag-cases": { type: "string", default: "1000" },
    /** One that has DeepEval and Ragas, which are then not installed. */
    python: { type: "string" },
    /** Of the trial `neighbours`: which jobs, and at what share of their size. */
    job: { type: "string", multiple: true },
    share: { type: "string", default: "1" },
  },
  allowNegative: true,
  allowPositionals: true,
});
const NAMES = [...Object.keys(TRIALS), "rag", "neighbours", "traces"];
const unknown = positionals.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no trial "${unknown}". There are: ${NAMES.join(", ")}.`);
const isWanted = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
const trials = Object.entries(TRIALS).filter(([name]) => isWanted(name));

const python = values.peer && isWanted("rag") ? (values.python ?? installRagPeers()) : null;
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
if (isWanted("rag")) await measureRag(Number(values["rag-cases"]), python);
if (isWanted("neighbours")) await measureNeighbours(values.job, Number(values.share));
if (isWanted("traces")) await measureTraces(Number(values.spans), values.peer);
