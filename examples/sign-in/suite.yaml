name: demo-sign-in
description: Signs in once, signs each request, and gives every conversation a thread of its own.
connector:
  signing: { type: hmac, secret: "${SIGNING_KEY:-demo-signing-key}" }
  login:
    url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/login
    body: '{"password": "${ASSISTANT_PASSWORD:-demo-password}"}'
  headers: [{ name: Authorization, value: "Bearer {{login.token}}" }]
  open:
    url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/threads
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/threads/{{open.id}}
  body: '{"message": "{{input}}"}'
  close:
    method: DELETE
    url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/threads/{{open.id}}
  response:
    actual_output: answer
dataset:
  file: ../conversation/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
