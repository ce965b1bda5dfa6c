import { describe, expect, test } from "vitest";
import { importFile, importSource } from "../../../testing/samples/dataset-files.ts";
import { datasetEditSchema } from "../../contracts/dataset.ts";
import { editedSource } from "../edit.ts";
import { caseReader } from "./row-to-case.ts";

const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
const casesOf = async (file, options?) => (await importFile(file, options)).cases;

describe("columns", () => {
  test.each([
    ["Input,expectedOutput\nWhy?,So", {}],
    ["inputs.question,answers.text[0]\nWhy?,So", {}],
    [lines({ prompt: "Why?", ExpectedAnswer: "So" }), {}],
    [lines({ inputs: { question: "Why?" }, outputs: { answer: "So" } }), {}],
    [lines({ question: "Why?", answers: { text: ["So"], answer_start: [3] } }), {}],
    [lines({ a: { b: [{ c: "Why?" }] }, d: ["x", "So"] }), { input: "a.b[0].c", expected: "d[1]" }],
    [
      lines({ messages: [{ role: "user", content: "Why?" }], e: "So" }),
      { input: "messages[0].content", expected: "e" },
    ],
    [`data;gold\n{"q": "Why?"};{'text': ['So']}`, { input: "data.q", expected_output: "gold.text[0]" }],
  ])("of %j bind", async (file, columns) => {
    expect(await casesOf(file, { columns })).toMatchObject([{ input: "Why?", expected_output: "So" }]);
  });

  test("in camel case all bind, but yield to the plain name", async () => {
    const record = { input: "a", retrievalContext: ["p"], expectedTools: ["t"], evaluatorId: "e", expectedOutput: "x" };
    expect(await casesOf(lines({ ...record, expected: "y" }))).toMatchObject([
      { retrieval_context: ["p"], expected_tools: [{ name: "t" }], evaluator_id: "e", expected_output: "y" },
    ]);
  });

  test("that are nested keep a number's digits, and are named if no case has them", async () => {
    const file = '{"input": "a", "gold": {"price": 1.50}}';
    expect(await casesOf(file, { columns: { expected: "gold.price" } })).toMatchObject([{ expected_output: "1.50" }]);
    await expect(casesOf(file, { columns: { expected: "gold.cost" } })).rejects.toThrow('no column "gold.cost"');
  });

  test("that a saved version left as variables stay so, when it is read and when it is edited", async () => {
    const columns = [
      { name: "input", type: "text" },
      { name: "expectedOutput", type: "text" },
      { name: "answers", type: "json" },
    ];
    const layout = { columns, mapping: { input: "input" } };
    const row = ["c-1", ["Why?", "So", { text: ["x"] }]];
    const saved = caseReader(layout)(row);
    expect(saved.variables).toEqual({ expectedOutput: "So", answers: { text: ["x"] } });
    const { source, options } = editedSource([[row]], layout, datasetEditSchema.parse({ add: [{ input: "b" }] }));
    expect((await importSource(source, options)).cases[0]).toEqual(saved);
  });

  test("beside a plain input are not looked into", async () => {
    const variables = { inputs: { question: "x" }, messages: [{ role: "user", content: "y" }], answer: "z" };
    expect((await casesOf(lines({ input: "a", ...variables })))[0].variables).toEqual(variables);
  });
});

test("an expected answer's tolerance is kept", async () => {
  expect(await casesOf(lines({ prompt: "a", expected: { answer: 22.86, tolerance: 0.1 } }))).toMatchObject([
    { expected_output: "22.86", variables: { expected_tolerance: 0.1 } },
  ]);
});

describe("a recorded chat", () => {
  const said = [
    ["system", "Be brief."],
    ["user", "Hi"],
    ["assistant", "Hello"],
    ["user", "Why?"],
    ["assistant", "So"],
  ];
  const messages = said.map(([role, content]) => ({ role, content }));
  const shareGpt = said.map(([role, value]) => ({ from: { user: "human", assistant: "gpt" }[role] ?? role, value }));

  test.each([
    [lines({ messages }), {}],
    [lines({ messages }), { turns: "messages" }],
    [lines({ turns: messages }), {}],
    [JSON.stringify([{ conversations: shareGpt }], null, 2), {}],
    [lines({ messages: said.map(([role, text]) => ({ role, content: [{ type: "text", text }] })) }), {}],
    [`messages\n"${JSON.stringify(messages).replaceAll('"', '""')}"`, {}],
  ])("%j gives the user's turns, and the assistant's as expected", async (file, columns) => {
    const clean = await casesOf(
      lines({ turns: ["Hi", "Why?"], expected: ["Hello", "So"], system_prompt: "Be brief." }),
    );
    expect(await casesOf(file, { columns })).toEqual(clean);
  });

  test("keeps ShareGPT's tool calls, and leaves the assistant's thoughts out of what is expected", async () => {
    const call = { name: "weather", arguments: { city: "Oslo" } };
    const conversations = [
      { from: "human", value: "Rain?" },
      { from: "function_call", value: JSON.stringify(call) },
      { from: "gpt", value: "<think>Hmm</think>No" },
    ];
    expect(await casesOf(lines({ conversations }))).toMatchObject([{ expected_output: "No", expected_tools: [call] }]);
  });

  test("of one exchange is a plain case, and a turn with no reply expects nothing", async () => {
    const file = lines(
      { messages: messages.slice(1, 3) },
      { messages: messages.slice(1, 4) },
      { messages: [messages[1]] },
    );
    expect((await casesOf(file)).map(({ input, turns, expected_output }) => [input, turns, expected_output])).toEqual([
      ["Hi", undefined, "Hello"],
      ["Why?", ["Hi", "Why?"], '["Hello",""]'],
      ["Hi", undefined, undefined],
    ]);
  });

  test("gives its tool calls as expected tools, and not their results as turns", async () => {
    const call = {
      role: "assistant",
      content: null,
      tool_calls: [{ function: { name: "find", arguments: '{"q":1}' } }],
    };
    const file = lines({ messages: [messages[1], call, { role: "tool", content: "3" }, messages[2]] });
    expect(await casesOf(file)).toMatchObject([
      { input: "Hi", expected_output: "Hello", expected_tools: [{ name: "find", arguments: { q: 1 } }] },
    ]);
  });

  test("yields to the case's own expected output, and stays whole when mapped to a variable", async () => {
    expect(await casesOf(lines({ messages, expected: "Own" }))).toMatchObject([{ expected_output: "Own" }]);
    expect(await casesOf(lines({ messages }), { columns: { messages: "messages" } })).toMatchObject([
      { variables: { messages } },
    ]);
  });

  test.each([
    [{ role: "user", content: [{ type: "image_url", image_url: {} }] }, "is not text"],
    [{ role: "narrator", content: "x" }, "is not a role"],
    [{ role: "assistant", content: "x" }, "no message from the user"],
  ])("with %j is refused", async (message, cause) => {
    await expect(casesOf(lines({ messages: [message] }))).rejects.toThrow(
      new RegExp(`Line 1, column "messages".*${cause}`),
    );
  });
});

test.each([
  [["a", "b"], "Oslo", "Oslo"],
  [4, ["a", "b"], '["a","b"]'],
  [true, "maybe", "maybe"],
])("a column that expects %j takes the edit %j", async (before, expected, after) => {
  const { rows, contents, cases } = await importFile(
    lines({ id: "a", expected: before }, { id: "b", expected: before }),
  );
  const edit = datasetEditSchema.parse({ update: [{ id: "b", values: { expected } }] });
  const { source, options } = editedSource([rows], contents, edit);
  expect((await importSource(source, options)).cases).toMatchObject([cases[0], { expected_output: after }]);
});

describe("another tool's dataset", () => {
  const passages = ["It's 30 days.", "Labels are free."];
  const wanted = { input: "How long?", expected_output: "30 days", retrieval_context: passages };

  test.each([
    lines({ user_input: "How long?", retrieved_contexts: passages, response: "A month", reference: "30 days" }),
    lines({ question: "How long?", contexts: passages, answer: "A month", ground_truth: "30 days" }),
    `user_input,retrieved_contexts,reference\nHow long?,"[""It's 30 days."", 'Labels are free.']",30 days`,
    `input,actual_output,expected_output,retrieval_context,context,source_file\nHow long?,,30 days,${passages.join("|")},,`,
  ])("binds by itself: %s", async (file) => {
    expect((await importFile(file)).cases).toMatchObject([wanted]);
  });

  test("a conversation of Ragas's expects its references, not what the assistant did", async () => {
    const user_input = [
      { type: "human", content: "Hi" },
      { type: "ai", content: "Hello", tool_calls: [{ name: "wrong", args: {} }] },
      { type: "human", content: "Bye" },
    ];
    const file = lines({ user_input, reference: "Farewell", reference_tool_calls: [{ name: "find", args: { q: 1 } }] });
    expect((await importFile(file)).cases).toMatchObject([
      { turns: ["Hi", "Bye"], expected_output: "Farewell", expected_tools: [{ name: "find", arguments: { q: 1 } }] },
    ]);
  });

  test("the same names mean nothing in other company, or when mapped to themselves", async () => {
    const { cases } = await importFile("input,reference,retrieval_context\nWhere is it?,A-17,a|b");
    expect(cases).toMatchObject([{ variables: { reference: "A-17" }, retrieval_context: ["a|b"] }]);
    const kept = await importFile("user_input,reference\nHi,A-17", { columns: { reference: "reference" } });
    expect(kept.cases).toMatchObject([{ input: "Hi", variables: { reference: "A-17" } }]);
  });
});
