"""Scores cases.json with DeepEval or Ragas, as fast as each can, and writes report.json.

Each is called through its async metrics, which skips its runner, cache and display. They share one aiohttp client, the
fastest that the OpenAI SDK has, and only the number of open calls is limited. DeepEval writes no closing reasons, which
saves a call for each metric. Both send their schemas as `response_format`, as Plumbline does.
"""

import asyncio
import json
import sys
from pathlib import Path

import openai

tool, url, model, concurrency = sys.argv[1:]
ADDRESS = {"base_url": url, "api_key": "unused"}
slots = asyncio.Semaphore(int(concurrency))


class LimitedClient(openai.DefaultAioHttpClient):
    async def send(self, *args, **kwargs):
        async with slots:
            return await super().send(*args, **kwargs)


def deepeval_scorer(client):
    from deepeval.metrics import ContextualPrecisionMetric, ContextualRecallMetric, FaithfulnessMetric
    from deepeval.models.llms.openai_model import OpenAIModel
    from deepeval.test_case import LLMTestCase

    class Judge(OpenAIModel):
        def supports_structured_outputs(self):
            return True

        # It would otherwise build a client for every call.
        def load_model(self, async_mode=False):
            return client

    judge = Judge(model=model, temperature=0, cost_per_input_token=0, cost_per_output_token=0, **ADDRESS)

    def score(case):
        return [
            metric(model=judge, include_reason=False).a_measure(LLMTestCase(**case), _show_indicator=False)
            for metric in (FaithfulnessMetric, ContextualRecallMetric, ContextualPrecisionMetric)
        ]

    return score


def ragas_scorer(client):
    import instructor
    from ragas.llms.base import InstructorLLM
    from ragas.metrics.collections import ContextPrecision, ContextRecall, Faithfulness

    llm = InstructorLLM(instructor.from_openai(client, mode=instructor.Mode.JSON_SCHEMA), model, "openai", temperature=0)
    faithfulness, recall, precision = Faithfulness(llm=llm), ContextRecall(llm=llm), ContextPrecision(llm=llm)

    async def value(result):
        return (await result).value

    def score(case):
        asked = {"user_input": case["input"], "retrieved_contexts": case["retrieval_context"]}
        return [
            value(faithfulness.ascore(**asked, response=case["actual_output"])),
            value(recall.ascore(**asked, reference=case["expected_output"])),
            value(precision.ascore(**asked, reference=case["expected_output"])),
        ]

    return score


async def main():
    # Enough to keep every slot full.
    cases_at_once = asyncio.Semaphore(2 * int(concurrency))
    async with openai.AsyncOpenAI(http_client=LimitedClient(), **ADDRESS) as client:
        score = {"deepeval": deepeval_scorer, "ragas": ragas_scorer}[tool](client)

        async def scored(case):
            async with cases_at_once:
                return await asyncio.gather(*score(case))

        scores = await asyncio.gather(*map(scored, json.loads(Path("cases.json").read_text())))
    Path("report.json").write_text(json.dumps(scores))


asyncio.run(main())
