import type { Connector } from "../../../../src/core/contracts/connector.ts";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import type { CatalogEntry, Evaluator } from "../../../../src/core/contracts/evaluator.ts";
import type { Suite } from "../../../../src/core/contracts/suite.ts";
import { type ItemOf, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";

/** Everything that a suite can be made of. */
export interface Choices {
  suites: Suite[];
  connectors: Connector[];
  datasets: Dataset[];
  evaluators: Evaluator[];
  judges: ItemOf<"/projects/{project}/judges">[];
  metrics: CatalogEntry[];
}

export function useChoices(): { data: Choices | undefined; error: unknown; refetch(): unknown } {
  const { params } = useProject();
  const queries = {
    suites: useApiList("/projects/{project}/suites", { params }),
    connectors: useApiList("/projects/{project}/connectors", { params }),
    datasets: useApiList("/projects/{project}/datasets", { params }),
    evaluators: useApiList("/projects/{project}/evaluators", { params }),
    judges: useApiList("/projects/{project}/judges", { params }),
    metrics: useApiList("/metrics", {}),
  };
  const all = Object.values(queries);
  // The form starts from these, so an older copy in the cache will not do.
  const ready = all.every(({ data, isFetchedAfterMount }) => data && isFetchedAfterMount);
  const lists = Object.entries(queries).map(([name, { data }]) => [name, data]);
  return {
    data: ready ? (Object.fromEntries(lists) as Choices) : undefined,
    error: all.find(({ error }) => error)?.error,
    refetch: () => Promise.all(all.map((query) => query.refetch())),
  };
}
