# With PLUMBLINE_URL and an admin's PLUMBLINE_API_KEY set, on the machine that runs the demo assistant:
#   plumbline relay --name office --allow http://127.0.0.1:8788 &
#   plumbline run examples/relay
name: demo-relay
description: A server that cannot reach the demo assistant calls it through a relay.
connector:
  relay: office
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/chat
  body: '{"message": "{{input}}"}'
  response:
    actual_output: answer
dataset:
  file: ../streaming/cases.jsonl
evaluators:
  - { id: states_the_fact, name: States the fact, type: contains, config: { include_expected: true } }
