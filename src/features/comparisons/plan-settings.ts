import type { RequestParameter } from "../../core/contracts/connector.ts";
import { shownVariables } from "../../core/credentials/in-variables.ts";
import type { ComparedSettings } from "../../core/verdict/comparison/differences.ts";
import type { Plan } from "../runs/index.ts";

/** What a person chose for a run, without the ids and fingerprints that follow from it. */
export function settingsOf(plan: Plan): ComparedSettings {
  const { connector, dataset, suite, repeats, concurrency, selection, gate } = plan;
  const { headers, query, relay, ...request } = connector.definition;
  // A job's own relay has a new name each time.
  const chosen = (name?: string): { relay?: string } => (name && name !== plan.relay?.name ? { relay: name } : {});
  const evaluators = plan.evaluators.map(({ id, name, version, fingerprint, secret_holder, ...definition }) => [
    id,
    definition,
  ]);
  const { id, name, fingerprint, relay: judgeRelay, ...judge } = plan.judge ?? {};
  return {
    label: plan.labels,
    variable: shownVariables({ ...plan.defaults, ...plan.variables }),
    connector: connector.logged
      ? { name: connector.name }
      : {
          name: connector.id && connector.name,
          ...request,
          ...chosen(relay),
          headers: byName(headers),
          query: byName(query),
        },
    dataset: {
      name: dataset.name,
      version: dataset.version,
      cases: dataset.case_count,
      columns: dataset.storage.mapping,
    },
    evaluator: Object.fromEntries(evaluators),
    judge: { ...judge, ...chosen(judgeRelay) },
    setting: { suite: suite.name, repeats, concurrency, selection, gate },
  };
}

function byName(parameters: RequestParameter[]): Record<string, string> {
  const groups = [...Map.groupBy(parameters, ({ name }) => name)];
  const shown = ({ secret, value }: RequestParameter): string => (secret ? "(secret)" : value);
  return Object.fromEntries(groups.map(([name, group]) => [name, group.map(shown).join(", ")]));
}
