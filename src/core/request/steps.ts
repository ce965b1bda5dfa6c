import type { ConnectorDefinitionInput } from "../contracts/connector.ts";

export const STEP_PHASES = ["login", "open", "close"] as const;
export type StepPhase = (typeof STEP_PHASES)[number];

export type StepInput = Exclude<ConnectorDefinitionInput["login"], unknown[] | undefined>;

/** Each phase is one request or a list of them. */
type WithSteps<Step> = { [Phase in StepPhase]?: Step | Step[] };

export interface PlacedStep<Step> {
  phase: StepPhase;
  /** Such as `login` or `open[1]`. */
  place: string;
  step: Step;
}

/** In the order in which they are made. */
export function stepsOf<Step extends StepInput>(definition: WithSteps<Step>): PlacedStep<Step>[] {
  return STEP_PHASES.flatMap((phase) => {
    const written = definition[phase];
    if (Array.isArray(written)) return written.map((step, index) => ({ phase, place: `${phase}[${index}]`, step }));
    return written ? [{ phase, place: phase, step: written }] : [];
  });
}

/** The phases that a definition has, each in the form in which it was written. */
export function mapSteps(
  definition: WithSteps<StepInput>,
  change: (step: StepInput) => StepInput,
): WithSteps<StepInput> {
  const changed = STEP_PHASES.flatMap((phase) => {
    const written = definition[phase];
    return written ? [[phase, Array.isArray(written) ? written.map((step) => change(step)) : change(written)]] : [];
  });
  return Object.fromEntries(changed);
}
