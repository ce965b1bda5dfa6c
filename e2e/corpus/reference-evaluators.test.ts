import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { corpusPath } from "../../src/testing/corpus.ts";
import { startFakeJudge } from "../../src/testing/fake-judge.ts";
import { startMock } from "../../src/testing/mock-server.ts";

/** The manual's JSON files, byte for byte: three evaluators, and a test definition that names the first. */
const FILES = readFileSync(corpusPath("..", "reference", "evaluators.txt"), "utf8").match(/^\{$.*?^\}$/gms);
const [pattern, prompted, hybrid, definition] = FILES.map((text) => JSON.parse(text));

async function run(answer: string, replies: { prompted: string; hybrid: string }, suite: object) {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-test-"));
  const endpoint = await startMock(() => ({ answer }));
  const opening = prompted.eval_prompt.slice(0, 10);
  const judge = await startFakeJudge(({ prompt }) => (prompt.startsWith(opening) ? replies.prompted : replies.hybrid));
  onTestFinished(async () => {
    await Promise.all([endpoint.close(), judge.close()]);
    rmSync(folder, { recursive: true, force: true });
  });

  mkdirSync(join(folder, "test_definitions/evaluators"), { recursive: true });
  const paths = ["evaluators/a.json", "evaluators/b.json", "evaluators/c.json", "test.json"];
  for (const [index, path] of paths.entries()) writeFileSync(join(folder, "test_definitions", path), FILES[index]);
  writeFileSync(
    join(folder, "cases.json"),
    JSON.stringify([{ input: definition.prompt, expected: definition.expected }]),
  );
  const connector = { url: endpoint.url, response: { actual_output: "answer" } };
  writeFileSync(
    join(folder, "suite.yaml"),
    JSON.stringify({ name: "Manual", connector, judge: judge.definition(), ...suite }),
  );

  const command = [join(import.meta.dirname, "../../bin/plumbline.js"), "run", "suite.yaml", "--output", "report.json"];
  const { code, stderr } = await new Promise((resolve) => {
    execFile(process.execPath, command, { cwd: folder }, (error, _, stderr) =>
      resolve({ code: error?.code ?? 0, stderr }),
    );
  });
  expect(code, stderr).toBeLessThan(2);
  return { code, ...JSON.parse(readFileSync(join(folder, "report.json"), "utf8")), endpoint, judge };
}

test.each([
  [`About ${definition.expected}.0 % of it.`, 1, 0],
  ["About 99%.", 0, 1],
])("the test definition is scored by the evaluator that it names: %j gives %d", async (answer, value, exitCode) => {
  const { code, results, endpoint, judge } = await run(answer, {}, { dataset: { file: "test_definitions" } });
  expect(results).toMatchObject([{ case_id: definition.id, scores: { [pattern.id]: { value } } }]);
  expect(Object.keys(results[0].scores)).toEqual([pattern.id]);
  expect(endpoint.requests.map((request) => request.json().input)).toEqual([definition.prompt]);
  expect([code, judge.requests.length]).toEqual([exitCode, 0]);
});

test.each([
  ["1", 0, 10],
  ["Score: 2", 0.5, 70],
  ["3", 1, 100],
])("the three evaluators run from their files: the rating %j gives %d", async (rating, value, points) => {
  const evaluators = ["a", "b", "c"].map((name) => `test_definitions/evaluators/${name}.json`);
  const answer = `${definition.expected}%`;
  const replies = { prompted: rating, hybrid: `It names 1 figure.\n**SCORE:** ${points}` };
  const { run: summary, results } = await run(answer, replies, { dataset: { file: "cases.json" }, evaluators });
  expect(summary.warnings).toEqual([]);
  expect(results[0].scores).toMatchObject({
    [pattern.id]: { value: 1 },
    [prompted.id]: {
      value,
      judge_calls: [
        { prompt: prompted.eval_prompt.replace("{expected}", definition.expected).replace("{response}", answer) },
      ],
    },
    [hybrid.id]: { value: points / 100 },
  });
});
