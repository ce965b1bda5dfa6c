name: demo-rag
description: Whether the demo assistant finds the right help page, and answers from it.
connector:
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/chat
  body: '{"message": "{{input}}"}'
  response:
    actual_output: answer
    source_ids: sources[*].id
    retrieval_context: sources[*].text
dataset:
  file: cases.csv
evaluators:
  - { id: found, type: retrieval, config: { measure: recall, k: 3 } }
  - { id: ranked, type: retrieval, config: { measure: mrr } }
  - { id: states_the_fact, type: contains, config: { include_expected: true } }
