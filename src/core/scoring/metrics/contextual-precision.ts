import type { JudgedItem } from "../../contracts/score-details.ts";
import { counted } from "../../text.ts";
import { inquireOfContext } from "../judging/retrieved-context.ts";
import { defineMetric, type Measurement, measured } from "../metric.ts";

export const contextualPrecision = defineMetric({
  name: "Contextual precision",
  description: "Whether the useful passages are ranked above the others.",
  category: "retrieval",
  version: 1,
  judge: "chat",
  sharesQuestion: true,
  needs: ["retrieval_context", "expected_output"],
  ignoresText: true,
  evaluate(material) {
    if (material.passages.length === 0) return measured(0, "No passages were retrieved.");
    return inquireOfContext(material, "passages", averagePrecision);
  },
});

function averagePrecision(items: JudgedItem[]): Measurement {
  const details = { kind: "items", of: "passages", items } as const;
  const ranks = items.flatMap((item, index) => (item.value === 1 ? [index + 1] : []));
  const retrieved = counted(items.length, "passage");
  if (ranks.length === 0) return measured(0, `Of ${retrieved}, none is useful.`, details);
  const sum = ranks.reduce((total, rank, earlier) => total + (earlier + 1) / rank, 0);
  return measured(sum / ranks.length, `Of ${retrieved}, the useful ones are ranked ${ranks.join(", ")}.`, details);
}
