import type { AuditEntry } from "../../../../src/core/contracts/identity.ts";

const IRREGULAR: Record<string, string> = {
  "connector.saved_inline": "Connector saved in a suite",
  "evaluator.scorer_saved": "Scorer's address or secret saved",
  "judge.saved_inline": "Judge saved in a suite",
  "dataset.document_added": "Document added to dataset",
};

/** Also words an action that a newer server has added: `api_key.created` is "API key created". */
export function describeAction(action: string): string {
  const words = action.replaceAll(/[._]/g, " ").replace(/^api /, "API ");
  return IRREGULAR[action] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

export function describeDetails(details: AuditEntry["details"]): string {
  return Object.entries(details)
    .map(([name, value]) => [name.replaceAll("_", " "), [value].flat().map(textOf).join(", ")])
    .filter(([, text]) => text !== "")
    .map(([name, text]) => `${name}: ${text}`)
    .join(" · ");
}

function textOf(value: unknown): string {
  if (value === null) return "none";
  return typeof value === "string" ? value : JSON.stringify(value);
}
