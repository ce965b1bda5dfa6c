name: demo-logged
description: Answers that were logged earlier. With no connector, nothing is called.
dataset:
  file: cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
  - { id: right_tools, name: Calls the right tools, type: tool_correctness }
