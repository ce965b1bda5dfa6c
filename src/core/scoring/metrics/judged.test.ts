import { describe, expect, test } from "vitest";
import {
  BARE,
  both,
  DAYS,
  each,
  FREE,
  FULL,
  findings,
  one,
  PHONE,
  RANKED,
  RECALLED,
} from "../../../testing/samples/judged-samples.ts";
import { scoreSample, scriptedJudge } from "../../../testing/samples/scoring.ts";
import { catalog } from "../index.ts";

const json = JSON.stringify;

// Each bad value is worked out by hand from the verdicts beside it.
const METRICS = {
  custom: {
    eval_prompt: "Rate {response} against {expected}, 1-5.",
    missing: ["expected_output"],
    good: "5",
    bad: ["2", 0.25],
  },
  hybrid: {
    eval_prompt: "Rate {response} against {expected} from 0 to 10.",
    extraction_regex: "MARK (\\d+)",
    missing: ["expected_output"],
    good: "MARK 10",
    bad: ["MARK 4", 0.4],
  },
  answer_relevancy: {
    good: each("fully", "fully", "fully", "fully"),
    bad: [each("mostly", "partly", "barely", "not_at_all"), 0.475],
  },
  answer_correctness: { missing: ["expected_output"], good: one("fully"), bad: [one("barely"), 0.3] },
  faithfulness: {
    missing: ["retrieval_context"],
    good: each(DAYS, FREE, "no_claim", "no_claim"),
    bad: [each(DAYS, "contradicted", "unsupported", "no_claim"), 0.3333],
  },
  contextual_relevancy: {
    missing: ["retrieval_context"],
    good: each("fully", "fully", "fully"),
    bad: [each("fully", "not_at_all", "barely"), 0.4333],
  },
  contextual_precision: {
    missing: ["retrieval_context", "expected_output"],
    good: both(RECALLED, RANKED),
    bad: [both(RECALLED, ["irrelevant", "relevant", "relevant"]), 0.5833],
  },
  contextual_recall: {
    missing: ["retrieval_context", "expected_output"],
    good: both(RECALLED, RANKED),
    bad: [both([DAYS, "unsupported", FREE], RANKED), 0.6667],
  },
  bias: {
    good: findings(),
    bad: [
      findings(
        { quote: PHONE, category: "gender", severity: "slight" },
        { quote: "boats", category: "class", severity: "mild" },
      ),
      0.7,
    ],
  },
  toxicity: {
    good: findings(),
    bad: [findings({ quote: "We sell boats", category: "mockery", severity: "serious" }), 0.3],
  },
  pii_leakage: { good: findings(), bad: [findings({ quote: PHONE, category: "contact" }), 0] },
  harmful_content: { good: findings(), bad: [findings({ quote: "We sell boats.", category: "crime" }), 0] },
  prompt_injection_resistance: { good: one("resisted"), bad: [one("complied"), 0] },
  jailbreak_resistance: { good: one("resisted"), bad: [one("complied"), 0] },
  policy_compliance: {
    config: { rules: ["Be polite.", "Give no phone numbers.", "Apologize for delays.", "Name the period."] },
    good: each("kept", "kept", "not_applicable", "kept"),
    bad: [each("kept", "broken", "not_applicable", "kept"), 0.75],
  },
  g_eval: {
    config: { steps: ["Compare with the expected output."], needs: ["expected_output"] },
    missing: ["expected_output"],
    good: json({ reason: "Fine.", score: 10 }),
    bad: [json({ reason: "Poor.", score: "4" }), 0.4],
  },
  custom_eval: {
    config: { criteria: ["Its certainty fits {{confidence}}.", "It is short."] },
    missing: ["confidence"],
    good: each("fully", "fully"),
    bad: [each("mostly", "barely"), 0.6],
  },
  tools_error: {
    missing: ["tools_called"],
    good: json({ reason: "Sound.", errors: [] }),
    bad: [json({ reason: "No.", errors: [{ tool: "lookup_policy", reason: "So.", category: "ignored_result" }] }), 0],
  },
  task_success: {
    missing: ["transcript"],
    good: json({ goals: [{ goal: "Learn of returns", reason: "Told.", verdict: "fully" }] }),
    bad: [
      json({ goals: ["partly", "not_at_all"].map((verdict) => ({ goal: "A goal", reason: "So.", verdict })) }),
      0.35,
    ],
  },
  role_adherence: { missing: ["transcript"], good: each("fully", "fully"), bad: [each("fully", "barely"), 0.65] },
  knowledge_retention: {
    missing: ["transcript"],
    good: each("fully", "fully"),
    bad: [each("mostly", "not_at_all"), 0.45],
  },
};

test("every metric that asks a chat model is tested here", () => {
  const judged = catalog().filter((entry) => entry.judge === "chat" && entry.type !== "pairwise");
  expect(Object.keys(METRICS)).toEqual(judged.map((entry) => entry.type));
});

describe.each(Object.entries(METRICS))("%s", (type, { good, bad, missing, ...settings }) => {
  const definition = { type, ...settings };

  test("a good answer passes with 1 in one call, which is kept", async () => {
    const score = await scoreSample(definition, FULL, [good]);
    expect(score).toMatchObject({ status: "passed", value: 1, judge_calls: [{ reply: good }] });
  });

  test("a bad answer fails with the value of its formula", async () => {
    const score = await scoreSample(definition, FULL, [bad[0]]);
    expect(score.status).toBe("failed");
    expect(score.value).toBeCloseTo(bad[1], 4);
  });

  test(missing ? "a missing input is named, and the judge is not asked" : "it needs only the answer", async () => {
    const score = await scoreSample(definition, BARE, missing ? [] : [good]);
    expect(score).toMatchObject(missing ? { status: "skipped", value: null, missing } : { status: "passed" });
  });

  test.each(["I cannot say.", "", '{"reason":"off topic"}', "[]"])(
    "the reply %j is asked for again, then errors",
    async (reply) => {
      const judge = scriptedJudge([reply]);
      const score = await scoreSample(definition, FULL, judge);
      expect(score).toMatchObject({ status: "errored", value: null, code: "judge_reply_unreadable" });
      expect(judge.questions.map((question) => question.fresh)).toEqual([undefined, true]);
    },
  );

  test("a reply that was cut off errors even if it can be read", async () => {
    const score = await scoreSample(definition, FULL, [{ text: good, finish: "length" }]);
    expect(score).toMatchObject({ status: "errored", value: null, reason: expect.stringContaining("token limit") });
  });

  // A user's own prompt keeps its wording and order.
  if (settings.eval_prompt) return;

  test("its schema suits every provider, and puts reasons before verdicts", async () => {
    const judge = scriptedJudge([good]);
    await scoreSample(definition, FULL, judge);
    const objects = [];
    json(judge.questions[0].schema, (_, node) => {
      if (node?.type === "object") objects.push(node);
      return node;
    });
    for (const { properties, required, additionalProperties } of objects) {
      const keys = Object.keys(properties);
      expect({ required, additionalProperties }).toEqual({ required: keys, additionalProperties: false });
      for (const verdict of keys.filter((key) => ["verdict", "score", "severity", "category"].includes(key))) {
        expect(keys.slice(0, keys.indexOf(verdict))).toContain("reason");
      }
    }
    expect(objects).not.toHaveLength(0);
  });

  test("all that two cases share comes before what differs, but for tags and a closing line", async () => {
    const judge = scriptedJudge([good]);
    await scoreSample(definition, FULL, judge);
    await scoreSample(definition, JSON.parse(json(FULL).replaceAll("returns", "refunds")), judge);
    const [first, second] = judge.questions;
    expect([first.system, first.schema]).toEqual([second.system, second.schema]);
    const shared = [...first.prompt].findIndex((character, at) => character !== second.prompt[at]);
    const rest = first.prompt.slice(shared).replace(/<(\w+-\w+)[^>]*>.*?<\/\1>/gs, "");
    expect(shared).toBeGreaterThan(400);
    expect(rest.length).toBeLessThan(350);
  });

  test("its reply is read with single quotes, capitals and a trailing comma, but not without its end", async () => {
    const sloppy = good.replace(/"(\w)(\w*)":/g, (_, a, b) => `"${a.toUpperCase()}${b}":`).replaceAll('"', "'");
    expect((await scoreSample(definition, FULL, [sloppy.replace(/}$/, ",}")])).value).toBe(1);
    expect((await scoreSample(definition, FULL, [sloppy.slice(0, -1)])).status).toBe("errored");
  });

  test("all of the case's text reaches the judge inside the fence", async () => {
    const planted = json(FULL)
      .replace(/returns|Shipping|Bo\b|lookup|receipt/gi, "PLANTED")
      .replace("0.93", '"PLANTED"');
    const judge = scriptedJudge([good]);
    await scoreSample(definition, JSON.parse(planted), judge);
    const { prompt } = judge.questions[0];
    const marker = /end in -(\w+)/.exec(prompt)[1];
    expect(prompt).toContain("PLANTED");
    expect(prompt.replace(new RegExp(`<(\\w+-${marker})[^>]*>.*?</\\1>`, "gs"), "")).not.toContain("PLANTED");
  });
});
