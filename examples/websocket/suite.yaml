name: demo-websocket
description: Conversations with the demo assistant, each on a WebSocket of its own.
connector:
  kind: websocket
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/ws
  body: '{"message": "{{input}}"}'
dataset:
  file: ../conversation/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
