import type { Exchange } from "../../src/core/contracts/answer.ts";
import type { StepPhase } from "../../src/core/request/steps.ts";

export const STEP_NAMES: Record<StepPhase, string> = { login: "Sign-in", open: "Opening", close: "Closing" };

/** A step is called by its name. `titleOf` is given the position of any other among the others, and their number. */
export function exchangeTitles(exchanges: Exchange[], titleOf: (position: number, count: number) => string): string[] {
  const others = exchanges.filter(({ step }) => !step);
  return exchanges.map((exchange) => {
    const [, phase, index] = /^(\w+)(?:\[(\d+)\])?$/.exec(exchange.step ?? "") ?? [];
    if (!phase) return titleOf(others.indexOf(exchange), others.length);
    return `${STEP_NAMES[phase as StepPhase]} step${index ? ` ${Number(index) + 1}` : ""}`;
  });
}
