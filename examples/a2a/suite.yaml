name: demo-a2a
description: Conversations with the demo assistant as an A2A agent, which is found through its card.
connector:
  kind: a2a
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/a2a
dataset:
  file: ../conversation/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
