import type { ConnectorDefinition } from "../contracts/connector.ts";
import { parsePath } from "../paths/parse.ts";
import type { Path } from "../paths/syntax.ts";
import { within } from "../validation/error-place.ts";
import { type CompiledRequest, compileRequests } from "./compile.ts";
import { isInherited } from "./inherited-headers.ts";
import { numberedStep } from "./placeholders.ts";
import { type StepPhase, stepsOf } from "./steps.ts";
import { namesUsed } from "./uses.ts";

export interface CompiledStep {
  place: string;
  request: CompiledRequest;
  /** What later requests may take from its reply, by the name that they use. */
  paths: [name: string, path: Path][];
}

/** Throws for a template that is not valid, naming its place. */
export function compileSteps(definition: ConnectorDefinition, phase: StepPhase): CompiledStep[] {
  const names = phase === "close" ? [] : namesUsed(definition, phase);
  const steps = stepsOf(definition).filter((placed) => placed.phase === phase);
  return steps.map(({ place, step }, index) => {
    const overridden = step.headers.map(({ name }) => name.toLowerCase());
    const inherited = definition.headers.filter(
      (header) => isInherited(header, phase) && !overridden.includes(header.name.toLowerCase()),
    );
    const headers = [...step.headers, ...inherited];
    const alone = { ...definition, ...step, headers, body: step.body ?? "", form: undefined, polling: undefined };
    const paths = names.flatMap((name): CompiledStep["paths"] => {
      const numbered = Array.isArray(definition[phase]) && numberedStep(name);
      if (!numbered) return [[name, parsePath(name)]];
      return numbered.index === index ? [[name, parsePath(numbered.path)]] : [];
    });
    return {
      place,
      paths,
      request: within(place, () => compileRequests({ ...alone, kind: "http", websocket: undefined }).first),
    };
  });
}
