import assert from "node:assert/strict";
import { isActive } from "../../core/contracts/run-status.ts";
import type { Command } from "../../features/runs/engine/lifecycle/events.ts";
import { SimulatedObject } from "./run-object.ts";
import { hasError } from "./store.ts";
import { type Totals, World } from "./world.ts";

const MOST_STEPS = 2_000_000;

/**
 * Drives the real life cycle and scheduler through one seeded schedule of faults and commands. It throws if a promise of
 * the engine is broken.
 */
export function simulate(seed: number): Totals {
  const world = new World(seed, (where) => new SimulatedObject(where));
  const { agenda, dice, scenario } = world;
  for (let planned = 0; planned < scenario.commands; planned += 1) {
    agenda.after(dice.between(0, dice.chance(0.5) ? 20_000 : 300_000), () => command(world));
  }
  world.object();

  for (let steps = 0; ; steps += 1) {
    assert.ok(steps < MOST_STEPS, "The run does not end.");
    if (agenda.advance()) continue;
    assertAtRest(world);
    if (world.state.status === "completed") break;
    // Somebody mends the cause and resumes, so that every schedule is played to its end.
    world.mend();
    world.object().handle({ type: "resume" });
  }
  world.store.assertComplete();
  return { ...world.totals, results: world.store.rows.length };
}

/** Any of them, at any moment, as far as the run's object lets it through. */
function command(world: World): void {
  const { dice, state, store } = world;
  const errors = store.rows.filter((row) => row.work.step.lane === null && hasError(row));
  const commands: Command[] = [{ type: "cancel" }, { type: "resume" }, { type: "review", changes: [] }];
  if (!isActive(state.status)) commands.push({ type: "retry", hasErrors: errors.length > 0 });
  if (state.conclusion) commands.push({ type: "approve", redoesErrors: errors.some(({ extra }) => extra) });
  const chosen = commands[dice.between(0, commands.length - 1)] as Command;
  if (chosen.type === "approve") world.approvalWaves = dice.between(0, 2);
  world.totals.commands += 1;
  world.mend();
  world.object().handle(chosen);
}

/** With nothing left to happen, the run must be stopped, and everyone must know how it stands. */
function assertAtRest({ state, summary, announced, outbox, store, verdictVersion }: World): void {
  assert.ok(!isActive(state.status), "The run is stuck: it has neither ended nor paused, and waits for nothing.");
  assert.ok(state.status !== "paused" || state.pauseReason?.message, "The run paused without a reason.");
  assert.deepEqual(summary, { status: state.status, revision: state.revision }, "Lists show the run as it was.");
  assert.deepEqual(outbox, announced, "An event did not reach the outbox.");
  if (state.status === "completed")
    assert.equal(verdictVersion, String(store.version), "The verdict is of other results.");
}
