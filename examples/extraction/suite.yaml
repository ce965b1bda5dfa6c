name: demo-extraction
description: Whether the demo assistant reads an order out of a message, field by field.
connector:
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/extract
  body: '{"message": "{{input}}"}'
  response:
    actual_output: order
dataset:
  file: cases.jsonl
evaluators:
  - { id: order, type: json_match, config: { ignore: [read_at], any_order: true } }
