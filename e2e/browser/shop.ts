import { onTestFinished } from "vitest";
import type { Run } from "../../src/core/contracts/run.ts";
import type { TestTeam } from "../../src/testing/api/accounts.ts";
import { saveSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { startFakeJudge } from "../../src/testing/mocks/fake-judge.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";

const GOODS = ["a jacket", "a lamp", "a kettle", "boots", "a tent", "a desk", "a rug", "a camera"];
const POLICIES = {
  refund: {
    ask: "How long do I have to return",
    fact: "30 days",
    says: "You can return it within 30 days of delivery.",
  },
  shipping: { ask: "What does it cost to ship", fact: "free", says: "Standard shipping is free on every order." },
  warranty: {
    ask: "How long is the warranty on",
    fact: "two years",
    says: "The warranty lasts two years from purchase.",
  },
};

export const SHOP_CASES = Object.entries(POLICIES).flatMap(([topic, { ask, fact }]) =>
  GOODS.map((good, index) => ({
    id: `${topic}-0${index + 1}`,
    input: `${ask} ${good}?`,
    expected_output: fact,
    expected_tools: ["search_policies"],
    tags: [topic],
  })),
);

export const SHOP_TOKEN = "shop-token-0123456789";

/** Supports a sentence that stands in a passage, and no other. */
function judgeSupport({ prompt }: { prompt: string }): string {
  const blocks = (name: string) =>
    [...prompt.matchAll(new RegExp(`<${name}-\\w+ number="\\d+">\\n(.*)`, "g"))].map(([, text]) => text);
  const verdicts = blocks("sentence").map((sentence, index) => {
    const number = index + 1;
    if (sentence.startsWith("Thanks")) return { number, quotes: [], reason: "A greeting.", verdict: "no_claim" };
    return blocks("passage").some((passage) => passage.includes(sentence))
      ? { number, quotes: [sentence], reason: "The passage says so.", verdict: "supported" }
      : { number, quotes: ["within 30 days"], reason: "The policy gives 30 days.", verdict: "contradicted" };
  });
  return JSON.stringify({ verdicts });
}

/** A shop's assistant with a judged suite of 24 cases. Changing `release` changes how it answers. */
export async function openShop({ owner: { api }, project }: TestTeam) {
  const release = { refundDays: 30, refuses: "", gate: Promise.resolve() };
  const endpoint = await startMock(async (request) => {
    const { input } = request.json();
    if (input.includes("warranty")) await release.gate;
    if (input === release.refuses) return new Response("The index is being rebuilt.", { status: 400 });
    const [topic, { says }] = Object.entries(POLICIES).find(([, { ask }]) => input.startsWith(ask)) ?? [];
    return {
      answer: `Thanks for asking. ${says.replace("30", release.refundDays)}`,
      sources: [`From our ${topic} policy. ${says} Keep your receipt.`, "Our help desk is open on weekdays."],
      tools: [{ name: "search_policies", arguments: { topic } }],
      model: "shop-model",
      usage: { input_tokens: 120, output_tokens: 18 },
      trace: [{ name: "retrieve", topic }, { name: "generate" }],
    };
  });
  const judge = await startFakeJudge(judgeSupport);
  onTestFinished(async () => void (await Promise.all([endpoint.close(), judge.close()])));

  const prices = [{ model: "shop-model", input_per_million: 3, output_per_million: 15 }];
  await api.put("/projects/{project}/prices", { params: { project }, body: { prices } });
  const suite = await saveSuite(
    { api, project },
    {
      name: "Support answers",
      cases: SHOP_CASES,
      connector: {
        url: endpoint.url,
        headers: [{ name: "Authorization", value: `Bearer ${SHOP_TOKEN}`, secret: true }],
        response: {
          actual_output: "answer",
          retrieval_context: "sources",
          tools_called: "tools",
          token_usage: "usage",
          model: "model",
          trace: "trace",
        },
      },
      judge: judge.definition(),
      evaluators: [
        { id: "fact", name: "States the fact", type: "contains", config: { include_expected: true } },
        { id: "grounded", name: "Grounded", type: "faithfulness" },
        { id: "tools", name: "Right tools", type: "tool_correctness" },
      ],
    },
  );

  const start = (labels = {}) =>
    api.post("/projects/{project}/runs", { params: { project }, body: { suite: suite.id, labels } });
  return {
    release,
    endpoint,
    start,
    run: async (labels = {}) => untilStopped({ api, project }, await start(labels)),
    async approve(run: Run) {
      await api.post("/projects/{project}/baselines", { params: { project }, body: { run: run.id } });
      await untilStopped({ api, project }, run);
    },
    pageOf: (run: Run) => `/projects/${project}/runs/${run.id}`,
  };
}
