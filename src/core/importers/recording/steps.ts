import type { ConnectorDefinitionInput } from "../../contracts/connector.ts";
import { LIMITS } from "../../limits.ts";
import { isInherited } from "../../request/inherited-headers.ts";
import { STEP_PHASES, type StepInput, type StepPhase } from "../../request/steps.ts";
import { shortened } from "../../text.ts";
import type { CapturedRequest, ListedRequest } from "../captured.ts";
import { asCaptured, type ImportedRequest, toConnector } from "../to-connector.ts";
import { type Dependency, Recording, wire } from "./dependencies.ts";

const ENDS_A_CONVERSATION = /\/(?:close|end|finish|terminate|delete)\/?$/i;
const MOST_LATER = 200;
const WHEN: Record<StepPhase, string> = {
  login: "once for all results, and again after a 401",
  open: "before each result",
  close: "after each result",
};

/** Imports a request, with the requests whose replies it needs, and those that end its conversation, as its steps. */
export function importWithSteps(requests: ListedRequest[], chosen: number): ImportedRequest {
  const listed = requests[chosen] as ListedRequest;
  const recording = new Recording(requests);
  const needs = needsOf(recording, chosen);
  const dependencies = [...needs.values()].flat();
  if (dependencies.length === 0) return toConnector(listed.read());

  const phases = phasesOf(recording, needs, chosen);
  const placeholders = new Map<string, string>();
  for (const { value, from, path } of dependencies) {
    if (path !== null) placeholders.set(value, `{{${sourceName(phases, from)}.${path}}}`);
  }
  const cookies = dependencies.flatMap(({ value, path }) => (path === null ? [value] : []));
  const wired = (request: CapturedRequest, index: number): ConnectorDefinitionInput => {
    const taken = dependencies.filter(({ from }) => from < index).map(({ value }) => value);
    const known = new Map([...placeholders].filter(([value]) => taken.includes(value)));
    return wire(asCaptured(Object.assign(request, { headers: withoutCookies(request, cookies) })), known);
  };

  const request = listed.read();
  const main = wired(request, chosen);
  const definition = { ...main };
  for (const phase of STEP_PHASES) {
    const steps = phases[phase].map((index) => {
      const { method, url, read } = requests[index] as ListedRequest;
      const address = shortened(url.replace(/^\w+:\/\/[^/]*|\?.*/gs, ""));
      request.warnings.push(`Request ${index + 1} (${method} ${address}) became ${phase}. It is made ${WHEN[phase]}.`);
      return asStep(wired(read(), index), phase, main);
    });
    if (steps.length > 0) definition[phase] = steps.length === 1 ? steps[0] : steps;
  }
  return toConnector(request, definition);
}

/** What the chosen request needs, and in turn what those that gave it need. An earlier turn is not made again. */
function needsOf(recording: Recording, chosen: number): Map<number, Dependency[]> {
  const needs = new Map([[chosen, recording.dependencies(chosen)]]);
  for (const dependencies of needs.values()) {
    for (const { from } of dependencies) {
      if (needs.has(from) || isEarlierTurn(recording, from, chosen)) continue;
      // So long a chain is a page's whole start-up, of which the user is the better judge.
      if (needs.size > LIMITS.steps) return new Map();
      needs.set(from, recording.dependencies(from));
    }
  }
  return needs;
}

function isEarlierTurn({ requests }: Recording, index: number, chosen: number): boolean {
  const [earlier, turn] = [index, chosen].map((at) => `${requests[at]?.method} ${requests[at]?.url.split("?")[0]}`);
  // GraphQL and RPC send everything to one address.
  return earlier === turn && !/graphql|rpc/i.test(turn ?? "");
}

function phasesOf(recording: Recording, needs: Map<number, Dependency[]>, chosen: number): Record<StepPhase, number[]> {
  const ids = [...needs.values()].flat().filter(({ isId, from }) => isId && needs.has(from));
  const phases: Record<StepPhase, number[]> = { login: [], open: [], close: [] };
  for (const [index, own] of [...needs].filter(([at]) => at !== chosen).sort(([a], [b]) => a - b)) {
    const isOfOneResult = ids.some(({ from }) => from === index) || own.some(({ from }) => phases.open.includes(from));
    phases[isOfOneResult ? "open" : "login"].push(index);
  }
  const marks = new Map(ids.map(({ value }) => [value, "{{id}}"]));
  const closing = recording.requests.slice(0, chosen + MOST_LATER).findIndex(({ method, url }, index) => {
    const ends = method === "DELETE" || (method !== "OPTIONS" && ENDS_A_CONVERSATION.test(url.split("?")[0] ?? ""));
    const definition = index > chosen && ends && recording.definition(index);
    return definition && !definition.form && JSON.stringify(wire(definition, marks)).includes("{{id}}");
  });
  if (closing >= 0) phases.close.push(closing);
  return phases;
}

function sourceName(phases: Record<StepPhase, number[]>, from: number): string {
  const phase = STEP_PHASES.find((name) => phases[name].includes(from));
  if (!phase) return "previous";
  return phases[phase].length > 1 ? `${phase}[${phases[phase].indexOf(from)}]` : phase;
}

function withoutCookies({ headers }: CapturedRequest, cookies: string[]): CapturedRequest["headers"] {
  return headers.flatMap((header) => {
    if (header.name.toLowerCase() !== "cookie") return [header];
    const kept = header.value.split(/;\s*/).filter((pair) => !cookies.includes(pair));
    return kept.length > 0 ? [{ ...header, value: kept.join("; ") }] : [];
  });
}

/** Without the headers that it takes from the connector anyway. */
function asStep(definition: ConnectorDefinitionInput, phase: StepPhase, main: ConnectorDefinitionInput): StepInput {
  const { method, url, headers = [], body } = definition;
  const own = headers.filter(
    ({ name, value }) =>
      !isInherited({ name, value: String(value) }, phase) ||
      !main.headers?.some((header) => header.name.toLowerCase() === name.toLowerCase() && header.value === value),
  );
  return { method, url, ...(own.length > 0 && { headers: own }), ...(body && { body }) };
}
