import { expect, test } from "vitest";
import { frozen } from "../../testing/samples/scoring.ts";
import { correctionSince, SCORING_REVISION } from "./index.ts";

const CUSTOM = { type: "custom", eval_prompt: "Rate {response} from 1 to 5." };

test.each([
  [CUSTOM, "fenced"],
  [{ type: "faithfulness" }, "quotes and reasons are shorter"],
  [{ type: "contextual_precision" }, "both recall and precision"],
])("a baseline of the first revision is told what changed in %j", (definition, words) => {
  expect(correctionSince(frozen(definition), 1)).toContain(words);
  expect(correctionSince(frozen(definition), SCORING_REVISION)).toBeNull();
});

test("a literal prompt is not said to be fenced", () => {
  expect(correctionSince(frozen({ ...CUSTOM, config: { literal: true } }), 1)).not.toContain("fenced");
});
