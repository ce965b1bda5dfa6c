import { defineMetric, measured, unreadable } from "../metric.ts";

export const semanticSimilarity = defineMetric({
  name: "Semantic similarity",
  description: "The cosine between the embeddings of the answer and the expected output.",
  category: "answer",
  version: 1,
  judge: "embedding",
  needs: ["expected_output"],
  evaluate({ answer, expected }) {
    // Providers refuse to embed empty text.
    if (!answer.trim()) return measured(0, "The answer is empty.");
    return {
      kind: "embedding",
      texts: [answer, expected],
      read([a = [], b = []]) {
        const cosine = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
        if (a.length !== b.length || !Number.isFinite(cosine)) return unreadable("The embeddings cannot be compared.");
        const details = { kind: "measure", measured: cosine, unit: "cosine" } as const;
        return measured(
          Math.min(1, Math.max(0, cosine)),
          `The embeddings have a cosine of ${cosine.toFixed(3)}.`,
          details,
        );
      },
    };
  },
});

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}
