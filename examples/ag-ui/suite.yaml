name: demo-ag-ui
description: The demo assistant's text and tool calls, read from its AG-UI events.
connector:
  kind: ag_ui
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/ag-ui
dataset:
  file: ../streaming/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
  - { id: right_tools, name: Right tools, type: tool_correctness }
