"""An application as a team would trace it: `python app.py LIBRARY`. See record.ts."""

import json
import sys

from openai import OpenAI
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

SYSTEM = "You report the weather."
QUESTION = "What is the weather in Paris?"
PARAMETERS = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOLS = [{"type": "function", "function": {"name": "get_weather", "parameters": PARAMETERS}}]

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
trace.set_tracer_provider(provider)


def get_weather(city: str) -> str:
    """Gives the weather in a city."""
    return "21 degrees"


def ask(question: str, tool=get_weather) -> str:
    completions = OpenAI(api_key="none").chat.completions
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]
    message = completions.create(model="stand-in", messages=messages, tools=TOOLS).choices[0].message
    call = message.tool_calls[0]
    result = tool(**json.loads(call.function.arguments))
    messages += [message.model_dump(exclude_none=True), {"role": "tool", "tool_call_id": call.id, "content": result}]
    return completions.create(model="stand-in", messages=messages, tools=TOOLS).choices[0].message.content


def genai() -> None:
    from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor

    OpenAIInstrumentor().instrument()
    with trace.get_tracer("app").start_as_current_span("POST /chat", attributes={"session.id": "session-1", "user.id": "user-1"}):
        ask(QUESTION)


def openinference() -> None:
    from openinference.instrumentation import using_attributes
    from openinference.instrumentation.openai import OpenAIInstrumentor

    OpenAIInstrumentor().instrument()
    with using_attributes(session_id="session-1", user_id="user-1"), trace.get_tracer("app").start_as_current_span("POST /chat"):
        ask(QUESTION)


def langchain() -> None:
    from langchain_core.documents import Document
    from langchain_core.retrievers import BaseRetriever
    from langchain_core.runnables import RunnableLambda
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    from openinference.instrumentation import using_attributes
    from openinference.instrumentation.langchain import LangChainInstrumentor

    class Almanac(BaseRetriever):
        def _get_relevant_documents(self, query, *, run_manager):
            return [Document("Paris is mild in May."), Document("Paris lies on the Seine.")]

    def answer(request: dict):
        Almanac().invoke(request["question"])
        weather = tool(get_weather)
        model = ChatOpenAI(model="stand-in", api_key="none").bind_tools([weather])
        messages = [("system", SYSTEM), ("user", request["question"])]
        message = model.invoke(messages)
        return model.invoke([*messages, message, weather.invoke(message.tool_calls[0])])

    LangChainInstrumentor().instrument()
    with using_attributes(session_id="session-1", user_id="user-1"):
        RunnableLambda(answer).invoke({"question": QUESTION})


def openllmetry() -> None:
    from traceloop.sdk import Traceloop
    from traceloop.sdk.decorators import tool, workflow

    Traceloop.init(exporter=OTLPSpanExporter(), telemetry_enabled=False, resource_attributes={})
    Traceloop.set_association_properties({"session_id": "session-1", "user_id": "user-1"})
    weather = tool(name="get_weather")(get_weather)
    workflow(name="chat")(lambda question: ask(question, weather))(QUESTION)


globals()[sys.argv[1]]()
provider.shutdown()
