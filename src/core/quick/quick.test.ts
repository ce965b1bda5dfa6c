import { describe, expect, test } from "vitest";
import { sse } from "../../testing/mocks/streams.ts";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { offerEvaluators, shallowScoringWarning } from "./evaluators.ts";
import { answerIn, suggestMapping, suggestResponse } from "./mapping.ts";
import { definitionOf, importForQuickEval, suggestName } from "./request.ts";

const URL = "https://bot.example.com/chat";
const firstChoice = (text) => importForQuickEval(text).choices[0];

describe("the request", () => {
  test("has {{input}} in place of the last thing that the user said, with nothing left to warn of", () => {
    const messages = [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Where is gate 4?" },
    ];
    const { choices, warnings } = importForQuickEval(`curl ${URL}?v=2 --json '${JSON.stringify({ messages })}'`);
    const definition = definitionOf(choices[0], {});
    expect(JSON.parse(definition.body).messages.map(({ content }) => content)).toEqual(["Be brief.", "{{input}}"]);
    expect([choices[0].text, warnings, suggestName(definition)]).toEqual([
      "Where is gate 4?",
      [],
      "bot.example.com/chat",
    ]);
  });

  test("takes shell variables as secrets, and leaves alone what a shell would", () => {
    const request = firstChoice(`curl ${URL} -H "X-Team: $TEAM" --json '{"q":"Hi?","note":"\${HOME} \${a b}"}'`);
    expect(request.shellVariables).toEqual(["TEAM"]);
    expect(() => definitionOf(request, {})).toThrow("$TEAM");
    expect(definitionOf(request, { TEAM: "blue", HOME: "/home" })).toMatchObject({
      secrets: { TEAM: "blue" },
      body: `{"q":"{{input}}","note":"\${HOME} \${a b}"}`,
    });
  });

  test.each([
    [` ${URL}?v=2&w=3\n`, "request"],
    ["wss://bot.example.com/chat -H 'Authorization: Bearer a-long-token'", "request"],
    [`curl ${URL}`, "question"],
  ])("%s is only an address", (text, unknown) => {
    const request = firstChoice(text);
    expect([request.unknown, request.connector.method]).toEqual([unknown, "POST"]);
    expect(text).toContain(request.connector.url);
  });

  test("names the files that it uploads, which may be its whole question", () => {
    const request = firstChoice(`curl ${URL} -F q=Why? -F scan=@a.pdf -F 'scan=@"b c.pdf";type=application/pdf'`);
    expect([request.text, request.documents]).toEqual(["Why?", { scan: ["a.pdf", "b c.pdf"] }]);
    expect(firstChoice(`curl ${URL} -F lang=en -F scan=@a.pdf`).connector.form.text).toEqual([
      { name: "lang", value: "en" },
    ]);
  });

  test("may already have a placeholder for its question", () => {
    const request = firstChoice(`curl ${URL} --json '{"lang":"{{lang}}","text":"{{question}}"}'`);
    expect([request.connector.body, request.variables]).toEqual(['{"lang":"{{lang}}","text":"{{input}}"}', ["lang"]]);
    expect(firstChoice(`curl ${URL} --json '{"a":"{{input}}","b":"Why?"}'`).connector.body).toContain("Why?");
  });

  test.each([
    [`curl ${URL} -d 4`, /Write \{\{input\}\}/],
    [`curl ${URL} -d @body.json`, /body\.json/],
  ])("%s is refused with what to do", (command, message) => {
    expect(() => importForQuickEval(command)).toThrow(message);
  });
});

describe("the suggested mapping", () => {
  test.each([
    '{"id":"a b","choices":[{"message":{"role":"assistant","content":"It is open."}}]}',
    '{"candidates":[{"content":{"parts":[{"text":"It is open."}]},"finishReason":"STOP"}]}',
    '{"question":"Is the shop open today?","data":{"reply":"It is open."}}',
    '[{"recipient_id":"me","text":"It is open."}]',
    '{"output":[{"type":"reasoning","summary":[{"text":"I think so."}]},{"type":"message","content":[{"text":"It is open."}]}]}',
    '{"candidates":[{"content":{"parts":[{"thought":true,"text":"I think so."},{"text":"It is open."}]}}]}',
    '{"message":"Request processed","data":{"text":"It is open."}}',
    '{"code":0,"msg":"all fine","data":"It is open."}',
    '{"result":"success","message":"It is open."}',
    '{"answer":"It is open.","history":[{"role":"user","content":"Is it open?"}]}',
    '"It is open."',
    "It is open.",
    sse({ token: "It is" }, { token: " open." }),
    '{"response":"It is","done":false}\n{"response":" open.","done":true}\n',
  ])("finds the answer in %s", async (body) => {
    const mapping = await suggestMapping(body);
    expect(mapping.actual_output).toBeDefined();
    expect((await answerIn(body, mapping)).actual_output).toBe("It is open.");
  });

  test("takes a bare ok if there is nothing better", async () => {
    expect((await suggestMapping('{"answer":"ok"}')).actual_output).toBe("answer");
  });

  test.each([
    "",
    "<!DOCTYPE html><p>Sign in</p>",
    '{"answer":"It is',
    '{"id":"j1","status":"queued"}',
    '{"error":"No key"}',
  ])("has no answer path for %s", async (body) => expect((await suggestMapping(body)).actual_output).toBeUndefined());
});

test.each([
  [[{}], null, false, ["not_empty"], true],
  [[{ expected_output: "30 days" }], [], false, ["contains_expected", "not_empty"], false],
  [[{ expected_output: "word ".repeat(20) }], null, false, ["word_overlap", "not_empty"], false],
  [
    [{ expected_output: "4" }],
    ["p"],
    true,
    ["answer_correctness", "answer_relevancy", "faithfulness", "not_empty"],
    false,
  ],
])("evaluators are suggested for what there is to score (%#)", (cases, retrieval_context, hasJudge, ids, warns) => {
  const answer = { retrieval_context, tool_calls: null };
  const chosen = offerEvaluators({ cases, answer, hasJudge, saved: [] }).filter(({ suggested }) => suggested);
  expect([chosen.map(({ id }) => id), shallowScoringWarning(chosen) !== undefined]).toEqual([ids, warns]);
});

test.each([
  ['{"fields":{"vendor":"Acme Ltd","total":12.5}}', "fields"],
  ['{"vendor":"Acme Ltd","total":12.5}', "$"],
  ['{"summary":"An invoice from Acme","pages":2}', "summary"],
])("of %s, a system that is sent only documents answers with %s", async (raw_body, path) => {
  const form = { files: [{ name: "file", column: "file" }] };
  const connector = connectorDefinitionSchema.parse({ url: "https://example.com/extract", form });
  expect((await suggestResponse(connector, { raw_body }, {})).response.actual_output).toBe(path);
});

test.each([
  [{ variables: { Vendor: "Acme", total: "12.50", note: "x" } }, ["field_vendor", "field_total", "not_empty"]],
  [{ expected_output: '{"vendor":"Acme"}' }, ["json_match", "not_empty"]],
])("a record is checked against %j field by field", (item, ids) => {
  const answer = { actual_output: '{"vendor":"Acme","total":12.5,"id":1}', retrieval_context: null, tool_calls: null };
  const offers = offerEvaluators({ cases: [item], answer, hasJudge: true, saved: [] });
  expect(offers.filter(({ suggested }) => suggested).map(({ id }) => id)).toEqual(ids);
});
