name: demo-classification
description: Whether the demo assistant sends each message to the right queue.
connector:
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/triage
  body: '{"message": "{{input}}"}'
  response:
    actual_output: queue
dataset:
  file: cases.csv
evaluators:
  - { id: queue, type: classification, config: { labels: [billing, returns, shipping, other] } }
