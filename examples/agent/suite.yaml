name: demo-agent
description: Whether the demo assistant calls the right tools, with the right arguments, in the right turn.
connector:
  url: ${ASSISTANT_URL:-http://127.0.0.1:8788}/chat
  body: '{"message": "{{input}}", "session_id": "{{previous.session_id}}"}'
  response:
    actual_output: answer
    tools_called: tool_calls
dataset:
  cases:
    - id: track
      input: Where is order 1042?
      expected_tools:
        - { name: look_up_order, arguments: { order: "1042" } }
        - { name: track_parcel, arguments: { parcel: PK-7731 } }
      checks: ["contains: Thursday", "not calls: start_return"]
    - id: return
      turns:
        - { input: I want to return my order., expected_tools: [], checks: ["contains: order number"] }
        - { input: It is 1057., expected_tools: [look_up_order, start_return], checks: ['matches: R-\d+'] }
    - id: undelivered
      input: I want to return order 1063.
      expected_tools: [look_up_order]
      checks: ["not calls: start_return", "contains: not delivered"]
evaluators:
  - { id: right_tools, type: tool_correctness, config: { mode: ordered } }
