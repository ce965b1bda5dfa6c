import { Gavel } from "lucide-react";
import type { ReactNode } from "react";
import type { CatalogEntry, Need } from "../../../src/core/contracts/evaluator.ts";
import { Chip } from "../../components/ui/chip.tsx";

export const NEED_NAMES: Record<Need, string> = {
  expected_output: "Expected output",
  retrieval_context: "Retrieval context",
  tools_called: "Tools called",
  expected_tools: "Expected tools",
  source_ids: "Source ids",
  expected_sources: "Expected sources",
  transcript: "Conversation",
  cost: "Tokens and a price",
};

/** What a metric needs beside the input and the answer. */
export function NeedChips({ needs, judge }: Pick<CatalogEntry, "needs" | "judge">): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {judge && (
        <Chip tone="accent" icon={Gavel}>
          {judge === "chat" ? "Judge" : "Embedding model"}
        </Chip>
      )}
      {needs.map((need) => (
        <Chip key={need}>{NEED_NAMES[need]}</Chip>
      ))}
      {!judge && needs.length === 0 && <Chip>Only the answer</Chip>}
    </span>
  );
}
