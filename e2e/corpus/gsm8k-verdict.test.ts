import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { endpoint, workspace } from "../../src/testing/cli/cli.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

const linesOf = (name: string) => readFileSync(corpusPath("gsm8k", name), "utf8").trim().split("\n");

async function filesFor(model: string, cases: string[]) {
  const recorded = linesOf(`${model}.jsonl`).map((line) => JSON.parse(line));
  const answers = new Map(recorded.map(({ input, answer }) => [input, answer]));
  const { url } = await endpoint((request) => ({ answer: answers.get(request.json().input) }));
  const suite = readFileSync(corpusPath("gsm8k", "suite.yaml"), "utf8").replace(/http:\S+/, url);
  return { "suite.yaml": suite, "cases.jsonl": cases.join("\n") };
}

test("from one GSM8K model to the other, 360 broke and 76 were fixed, whatever the order of the cases", async () => {
  const cases = linesOf("cases.jsonl");
  // 1,319 is prime, so a stride visits every case once.
  const shuffled = cases.map((_, index) => cases[(index * 577 + 11) % cases.length]);
  const folder = workspace(await filesFor("175b_verification", cases));
  await folder.run("run suite.yaml");

  for (const order of [cases, shuffled]) {
    folder.write(await filesFor("175b_finetuning", order));
    await folder.run("run suite.yaml");
    expect((await folder.run("compare 1 latest --output comparison.json")).code).toBe(0);
    expect(folder.json("comparison.json")).toMatchObject({
      pairs: 1_319,
      broke: 360,
      fixed: 76,
      direction: "worse",
      pass_rate: { base: 742 / 1_319, candidate: 458 / 1_319 },
    });
  }
});
