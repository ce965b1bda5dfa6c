name: demo-mcp
description: Each question goes to the demo assistant's MCP tool, whose one text argument takes the input.
connector:
  kind: mcp
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/mcp
  tool: ask
dataset:
  file: ../streaming/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
