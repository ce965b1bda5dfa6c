# Has the keys that the manual of 0.1.0 shows. That version wrote baseline.json from it, so neither may change.
name: support-bot
description: The nightly questions
connector:
  method: POST
  url: ${BOT_URL:-http://127.0.0.1:8788}/chat
  headers: [{ name: Authorization, value: "Bearer ${BOT_TOKEN}", secret: true }]
  query: [{ name: release, value: "{{release}}" }]
  body: '{"message": "{{input}}", "id": "{{conversation.id}}", "quantity": "{{quantity}}"}'
  timeout_seconds: 30
  max_retries: 0
  extra_attempts: true
  response:
    format: json
    actual_output: answer
    retrieval_context: "sources[*].text"
    tools_called: tools
    token_usage: usage
    custom: { plan: plan }
dataset:
  file: cases.csv
  columns: { input: question, expected_output: answer }
  types: { quantity: number }
  format: csv
  delimiter: ","
  encoding: utf-8
  header_row: 1
  decimal_mark: .
evaluators:
  - { id: states_the_fact, type: contains, config: { include_expected: true } }
  - { id: brief, type: length, config: { max: 60, unit: words } }
  - { id: quick, type: latency, gate: false, config: { max_ms: 30000, until: end } }
  - tool_correctness
  - evaluators/manners.json
case_evaluators:
  - { id: window, type: regex, extraction_regex: '(\d+) days', config: { match: last, flags: i, tolerance: 0 } }
judge: { provider: openai_compatible, base_url: "${JUDGE_URL}", api_key: "${JUDGE_KEY}", model: qwen3, cache: false }
variables: { release: stable }
concurrency: 2
repeats: 1
gate:
  min_pass_rate: 0.5
  max_error_rate: 0.02
  margin: 0.01
  extra_attempts: true
  reliable_attempts: 4
  confirm_attempts: 10
  fail_on_inconclusive: false
