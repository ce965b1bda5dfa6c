import type { Need } from "../../../../src/core/contracts/evaluator.ts";
import type { Choices } from "./choices.ts";
import { findSaved, type SuiteDraft } from "./draft.ts";

/** Whether the suite seems to have what a metric needs. It only orders the list; the forecast has the last word. */
export function suppliedBy({ connectors, datasets }: Choices, suite: SuiteDraft): (need: Need) => boolean {
  const dataset = findSaved(datasets, suite.dataset.id);
  const response = findSaved(connectors, suite.connector)?.response;
  const inDataset = (field: string): boolean =>
    !dataset ||
    Boolean(suite.dataset.columns?.[field] ?? dataset.mapping[field]) ||
    Boolean(dataset.checks?.cases_with[field]) ||
    dataset.columns.some(({ name }) => name.toLowerCase() === field);
  const inReply = (field: "retrieval_context" | "tools_called" | "source_ids"): boolean =>
    !response || Boolean(response[field] || response.from_trace);
  return (need) => {
    if (need === "cost") return true;
    if (need === "transcript") return inDataset("turns") || inDataset("goal");
    if (need === "retrieval_context") return inReply(need) || inDataset(need);
    return need === "tools_called" || need === "source_ids" ? inReply(need) : inDataset(need);
  };
}
