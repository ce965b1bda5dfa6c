"""Scores faithfulness with DeepEval or Ragas: a case on each line of stdin, its outcome on a line of stdout.

Each keeps its own prompts, retries and arithmetic. Both send their schemas as `response_format`, as they would to
OpenAI. For a model that they do not know they would not, and would lose cases to that alone.
"""

import asyncio
import json
import math
import sys
from importlib.metadata import version

import httpx2
import openai

tool, socket, model, cap = sys.argv[1:]
outcomes, sys.stdout = sys.stdout, sys.stderr
ADDRESS = {"base_url": "http://127.0.0.1/v1", "api_key": "unused", "timeout": None}


def deepeval_scorer():
    from deepeval.metrics import FaithfulnessMetric
    from deepeval.models.llms.openai_model import OpenAIModel
    from deepeval.test_case import LLMTestCase

    class Judge(OpenAIModel):
        def supports_structured_outputs(self):
            return True

    judge = Judge(
        model=model,
        temperature=0,
        cost_per_input_token=0,
        cost_per_output_token=0,
        generation_kwargs={"max_tokens": int(cap)},
        http_client=httpx2.Client(transport=httpx2.HTTPTransport(uds=socket)),
        **ADDRESS,
    )

    async def score(case):
        metric = FaithfulnessMetric(model=judge, async_mode=False)
        fields = {name: case[name] for name in ("input", "actual_output", "retrieval_context")}
        metric.measure(LLMTestCase(**fields), _show_indicator=False)
        return metric.score

    return score


def ragas_scorer():
    import instructor
    from ragas.llms.base import InstructorLLM
    from ragas.metrics.collections import Faithfulness

    http = httpx2.AsyncClient(transport=httpx2.AsyncHTTPTransport(uds=socket))
    client = instructor.from_openai(openai.AsyncOpenAI(http_client=http, **ADDRESS), mode=instructor.Mode.JSON_SCHEMA)
    metric = Faithfulness(llm=InstructorLLM(client, model, "openai", temperature=0, max_tokens=int(cap)))

    async def score(case):
        return (await metric.ascore(case["input"], case["actual_output"], case["retrieval_context"])).value

    return score


async def main():
    score = {"deepeval": deepeval_scorer, "ragas": ragas_scorer}[tool]()
    for line in sys.stdin:
        try:
            value = await score(json.loads(line))
            outcome = {"value": None, "error": "No statements"} if math.isnan(value) else {"value": value}
        except Exception as error:
            outcome = {"value": None, "error": f"{type(error).__name__}: {error}"[:300]}
        print(json.dumps({**outcome, "version": version(tool)}), file=outcomes, flush=True)


asyncio.run(main())
