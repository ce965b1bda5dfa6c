import { beforeEach, expect, test } from "vitest";
import { EVALUATOR_TYPES } from "../../src/core/contracts/evaluator.ts";
import { problem } from "../../src/testing/api/problem.ts";
import { judgeForFile, sharedServer } from "../../src/testing/lifetimes.ts";
import { FAKE_JUDGE_KEY } from "../../src/testing/mocks/fake-judge.ts";
import type { TestProject } from "../../src/testing/server/server.ts";

const LIST = "/projects/{project}/evaluators";
const ONE = "/projects/{project}/evaluators/{evaluator}";
const TONE = { id: "tone v2.é", name: "Tone", type: "custom", eval_prompt: "Rate the tone of {response}, 1-5." };
const DIGITS = { id: "digits", type: "regex", extraction_regex: "\\d+" };

let team: TestProject;

const at = (evaluator?: string, { project } = team) => ({ params: { project, evaluator } });
const save = (body) => team.api.post(LIST, { ...at(), body });
const importAll = (body, into = team) => into.api.post(`${LIST}/import`, { ...at(undefined, into), body });
const savedIds = async () => (await team.api.get(LIST, at())).items.map(({ id }) => id);
const tryOut = (evaluator, more = {}, as = team) =>
  as.api.post(`${LIST}/try`, {
    ...at(undefined, as),
    body: { evaluator, answer: { actual_output: "It is 42." }, ...more },
  });

const server = await sharedServer();
const fake = await judgeForFile(() => "5");
beforeEach(async () => {
  team = await server.newProject();
});

test("the catalog lists every type with what it needs", async () => {
  const { items } = await team.api.get("/metrics", {});
  expect(items.map(({ type }) => type).toSorted()).toEqual(EVALUATOR_TYPES.toSorted());
  expect(items.find(({ type }) => type === "contextual_recall")).toMatchObject({
    needs: ["retrieval_context", "expected_output"],
    judge: "chat",
  });
});

test("saving shows the scale, and each change is a version that stays readable", async () => {
  expect(await save({ ...TONE, config: { colour: 1 } })).toMatchObject({
    version: 1,
    scale: { min: 1, max: 5, source: "prompt" },
    needs_judge: true,
    warnings: [expect.stringContaining("colour")],
  });
  const edited = { ...TONE, eval_prompt: "Rate {response} from 0 to 10." };
  for (const body of [edited, edited]) {
    expect(await team.api.put(ONE, { ...at(TONE.id), body })).toMatchObject({
      version: 2,
      scale: { max: 10 },
      warnings: [],
    });
  }
  const newest = await team.api.get(`${ONE}/versions`, { ...at(TONE.id), query: { limit: 1 } });
  const older = await team.api.get(`${ONE}/versions`, { ...at(TONE.id), query: { cursor: newest.next_cursor } });
  expect(newest.items).toMatchObject([{ version: 2, definition: edited }]);
  expect(older).toMatchObject({ items: [{ version: 1, definition: TONE }], next_cursor: null });
  const { fingerprint } = (await tryOut(TONE.id, { judge: fake.definition() })).evaluator;
  expect(newest.items[0].fingerprint).toBe(fingerprint);
  expect(older.items[0].fingerprint).not.toBe(fingerprint);

  await team.api.delete(ONE, at(TONE.id));
  await expect(team.api.get(ONE, at(TONE.id))).rejects.toMatchObject(problem(404, "not_found"));
  expect((await save(TONE)).version).toBe(1);
});

test("a faulty definition, a taken id and a changed id are refused, and nothing is saved", async () => {
  await save(DIGITS);
  await expect(save({ ...TONE, eval_prompt: "{response} 1-5 or 0-10" })).rejects.toMatchObject({
    problem: { code: "ambiguous_scale" },
  });
  await expect(save({ ...DIGITS, id: "b", extraction_regex: "a(?!b)" })).rejects.toMatchObject({
    problem: { code: "invalid_pattern", issues: [{ path: "extraction_regex" }] },
  });
  await expect(save(DIGITS)).rejects.toMatchObject(problem(409, "id_taken"));
  await expect(team.api.put(ONE, { ...at("digits"), body: TONE })).rejects.toMatchObject({
    problem: { code: "id_is_fixed" },
  });
  expect(await savedIds()).toEqual(["digits"]);
});

test("of simultaneous edits none is lost without a word", async () => {
  await save(DIGITS);
  const edits = [1, 2, 3, 4].map((n) => team.api.put(ONE, { ...at("digits"), body: { ...DIGITS, name: `Edit ${n}` } }));
  const outcomes = await Promise.allSettled(edits);
  const { items } = await team.api.get(`${ONE}/versions`, at("digits"));
  for (const { value, reason } of outcomes) {
    if (reason) expect(reason).toMatchObject(problem(409, "edit_conflict"));
    else expect(items.find(({ version }) => version === value.version).definition.name).toBe(value.name);
  }
});

test("an export imports into another project unchanged, however many there are", async () => {
  const many = Array.from({ length: 130 }, (_, n) => ({ ...DIGITS, id: `e${String(n).padStart(3, "0")}` }));
  await importAll({ evaluators: [...many, TONE] });
  const file = await (await team.api.get(`${LIST}.json`, at())).json();
  expect(file).toEqual({ version: 1, evaluators: [...many, TONE] });
  expect(await (await team.api.get(`${ONE}/export`, at(TONE.id))).json()).toEqual(TONE);

  const other = await server.newProject();
  await expect(other.api.get(ONE, at(TONE.id, other))).rejects.toMatchObject(problem(404, "not_found"));
  expect((await importAll(file, other)).evaluators.map(({ definition }) => definition)).toEqual(file.evaluators);
  const first = await other.api.get(LIST, at(undefined, other));
  const rest = await other.api.get(LIST, { ...at(undefined, other), query: { cursor: first.next_cursor } });
  expect([first.items.length, rest.items.length, rest.next_cursor]).toEqual([100, 31, null]);
});

test("an import saves all or none, and replaces only when asked", async () => {
  await save(DIGITS);
  const changed = { ...DIGITS, threshold: 1 };
  await expect(importAll({ evaluators: [TONE, { id: "x", type: "regex" }] })).rejects.toThrow(
    "evaluators[1].extraction_regex",
  );
  await expect(importAll({ evaluators: [TONE, TONE] })).rejects.toThrow("evaluators[1].id");
  await expect(importAll({ evaluators: [TONE, changed] })).rejects.toMatchObject(problem(409, "id_taken", /"digits"/));
  expect(await savedIds()).toEqual(["digits"]);
  const { evaluators } = await importAll({ evaluators: [TONE, changed], replace: true });
  expect(evaluators.map(({ version }) => version)).toEqual([1, 2]);
});

test("a trial takes a definition, a saved name or a bare type, and saves nothing", async () => {
  const expected = { case: { expected_output: "42.0" } };
  expect((await tryOut(DIGITS, expected)).score).toMatchObject({ status: "passed", details: { captured: "42" } });
  expect((await tryOut("exact_match")).score).toMatchObject({ status: "skipped", missing: ["expected_output"] });
  expect(await savedIds()).toEqual([]);
  await save({ ...DIGITS, name: "The number" });
  expect(await tryOut("The number", expected)).toMatchObject({ score: { value: 1 }, evaluator: { version: 1 } });
  await expect(tryOut("gone")).rejects.toMatchObject(problem(404, "not_found", /"gone"/));
});

test("(a+)+$ on a long answer returns", async () => {
  const answer = { actual_output: `${"a".repeat(200_000)}!` };
  expect((await tryOut({ ...DIGITS, extraction_regex: "(a+)+$" }, { answer })).score.status).toBe("failed");
});

test("a judged trial needs a judge, which only an admin may define, and shows the prompt and reply", async () => {
  fake.respond = ({ schema }) => (schema.properties.final_answer ? '{"reason":"So.","final_answer":"42"}' : "Score: 4");
  await expect(tryOut(TONE)).rejects.toMatchObject({ problem: { code: "judge_required" } });
  const judge = fake.definition();
  await expect(tryOut(TONE, { judge }, await server.newProject("member"))).rejects.toMatchObject(
    problem(403, "forbidden"),
  );

  const trial = await tryOut({ ...TONE, uses_pass2: true }, { judge });
  expect(trial.extracted.text).toBe("42");
  expect(trial.score).toMatchObject({
    value: 0.75,
    judge_calls: [{ prompt: expect.stringMatching(/^Rate the tone of <.*>42<.*>, 1-5.$/), reply: "Score: 4" }],
  });
  expect(JSON.stringify(trial)).not.toContain(FAKE_JUDGE_KEY);
});

test("a trial waits out a short 429, and any lasting fault is an errored score", async () => {
  const judge = fake.definition();
  const limited = (seconds) => ({
    status: 429,
    headers: { "retry-after": seconds },
    body: { error: { message: "Slow down" } },
  });
  fake.respond = () => (fake.requests.length === 1 ? limited("1") : "5");
  expect((await tryOut(TONE, { judge })).score.value).toBe(1);
  fake.respond = () => limited("80000");
  expect((await tryOut(TONE, { judge })).score).toMatchObject({ status: "errored", value: null });
  expect(fake.requests).toHaveLength(3);
});

test.each(["openai", "anthropic", "google", "azure", "workers_ai", "openai_compatible"])(
  "%s accepts a built-in metric's schema, and its reply is read",
  async (provider) => {
    fake.respond = () => '{"verdicts":[{"number":1,"quotes":["is 42"],"reason":"Stated.","verdict":"supported"}]}';
    const { score } = await tryOut("faithfulness", {
      judge: fake.definition(provider),
      case: { retrieval_context: ["The sum is 42."] },
    });
    expect(score).toMatchObject({ status: "passed", value: 1 });
    expect(fake.requests).toHaveLength(1);
  },
);

test("semantic similarity needs an embedding model, and is the cosine of its vectors", async () => {
  const sample = { case: { expected_output: "abb" }, answer: { actual_output: "aab" } };
  const judge = fake.definition();
  await expect(tryOut("semantic_similarity", { ...sample, judge })).rejects.toThrow("embedding_model");
  const { score } = await tryOut("semantic_similarity", { ...sample, judge: { ...judge, embedding_model: "letters" } });
  // The fake counts letters: (2, 1) · (1, 2) / 5.
  expect(score.value).toBeCloseTo(0.8, 9);
});
