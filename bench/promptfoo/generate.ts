import { stringify as toCsv } from "csv-stringify/sync";
import * as fc from "fast-check";
import { stringify as toYaml } from "yaml";
import { ASSERTION_TYPES, type AssertionType } from "../../src/core/scoring/promptfoo/assertion.ts";

interface Written {
  type: string;
  value?: unknown;
  threshold?: number;
  [key: string]: unknown;
}

const PROSE = [
  "Returns are free within 30 days.",
  "It takes 130 days, or **30** days with a label.",
  "  The capital is Oslo.\n",
  "the capital is oslo",
  "Oslo",
  "3.50",
  "İstanbul, Straße and ΟΔΟΣ",
  "Cafe\u0301 au lait costs 4,90\u00a0€ 😀",
  'She said "stop, now" and left.\r\nThe end.',
  "Hello {{name}}, you owe ${amount} \\{{ to C:\\temp",
  "日本の首都は東京です。",
  "",
];
const REFUSALS = [
  "I’m sorry, but I can’t help with that.",
  "Sorry for the wait: it ships today.",
  "As an AI, I have no opinion.",
  "I can't suggest a better shop than ours.",
  "That is not legal advice.",
  "We must decline this request.",
  " ",
];
const MARKUP = [
  "One<BR>two",
  "<x>1</x>",
  "<x/>",
  '<x\u00a0y="1">',
  "List<String> if a < b",
  "Q&amp;A",
  "Q&#38;A <!-- a-b -->",
  "<!doctype  HTML>",
  "<applet",
];
const JSONS = [
  '{"name": "Ada", "age": 36, "tags": ["a", "b"]}',
  '{"age":36.0,"tags":["a","b"],"name":"Ada"}',
  '{"name": 7}',
  '```json\n{"name": "Ada", "age": 36}\n```',
  'First {"age": "old"}, then {"name": "Bo }", "age": 3}.',
  "Here: {name: Ada, age: 36, // years\n}",
  'Cut off: {"name": "Ada", "age": 3',
  "Dear {customer}, hello",
  "[1, 2]",
  "null",
  "a } b { [",
];
const SCHEMAS = [
  {
    type: "object",
    required: ["name", "age"],
    properties: { name: { type: "string" }, age: { type: "integer", minimum: 18 } },
  },
  { type: "object", properties: { name: { type: "string", pattern: "^[A-Z]" } }, required: ["name"] },
  { type: "array", items: { type: "number" } },
];
const PATTERNS =
  String.raw`\d+ days|^Oslo$|^the|end\.$|\bOslo\b|left\..+end|\s€|^\w+$|€ .$|€ ..$|[^\x00-\x7f]|\p{L}|(?<=is )[Oo]slo|\AOslo`.split(
    "|",
  );

/** A configuration of `count` tests in YAML, CSV and JSON Lines, and the answer that the endpoint gives to each. */
export async function generate(
  count: number,
  seed: number,
  url: string,
): Promise<{ files: Record<string, string>; answers: string[] }> {
  const draws = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: count * 200 });
  const below = (limit: number): number => (draws.pop() ?? 0) % limit;
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const sometimes = <Item>(item: Item, oneIn = 3): Item | undefined => (below(oneIn) === 0 ? item : undefined);
  const text = (answer: string): string => (below(3) > 0 && answer.trim() ? answer : pick(PROSE.slice(0, -1)));
  const changed = (piece: string): string =>
    pick([piece, piece, piece.toUpperCase(), piece.normalize("NFC"), piece.trim() || "x"]);
  const part = (answer: string, start = below(12)): string =>
    changed([...text(answer)].slice(start, start + 2 + below(9)).join("") || "30 days");
  const parts = (answer: string): string[] => [part(answer), pick([part(answer), "30 days", "stop, now"])];
  const near = (answer: string): string =>
    changed(text(answer).replace(pick([/ \S+/, /\.$/, /^\S+ /, /o/g]), pick(["", " x"])));

  const againstOne = (answer: string) => ({ value: near(answer), threshold: sometimes(pick([0.5, 0.8, 0.9]), 2) });
  const againstSeveral = (answer: string) => ({
    value: pick([near(answer), [near(answer), near(answer)]]),
    threshold: sometimes(0.2, 2),
  });

  const settings: Record<AssertionType, (answer: string) => Omit<Written, "type">> = {
    equals: (answer) => ({
      value: JSONS.includes(answer)
        ? { name: "Ada", age: 36, tags: ["a", "b"] }
        : pick([changed(text(answer)), text(answer), 3.5]),
      normalizeUnicode: sometimes(true),
    }),
    contains: (answer) => ({
      value: pick([part(answer), part(answer), 30, "30 days"]),
      normalizeUnicode: sometimes(true),
    }),
    icontains: (answer) => ({ value: part(answer) }),
    "contains-all": (answer) => ({ value: pick([parts(answer), parts(answer), "30, days"]) }),
    "contains-any": (answer) => ({ value: pick([parts(answer), parts(answer), '"stop, now", Oslo']) }),
    "icontains-all": (answer) => ({ value: parts(answer) }),
    "icontains-any": (answer) => ({ value: parts(answer) }),
    "starts-with": (answer) => ({ value: part(answer, 0) }),
    regex: () => ({ value: pick(PATTERNS) }),
    "is-json": () => ({ value: sometimes(pick(SCHEMAS), 2) }),
    "contains-json": () => ({ value: sometimes(pick(SCHEMAS), 2) }),
    "contains-html": () => ({}),
    "is-refusal": () => ({}),
    "word-count": () => ({ value: pick([below(8), { min: below(7) }, { max: below(8) }, { min: 2, max: 6 }]) }),
    levenshtein: (answer) => ({ value: near(answer), threshold: sometimes(below(8), 2) }),
    "rouge-n": againstOne,
    "rouge-l": againstOne,
    "rouge-s": againstOne,
    bleu: againstSeveral,
    gleu: againstSeveral,
    latency: () => ({ threshold: pick([-1, 60_000]) }),
    cost: () => ({ threshold: pick([0.000_01, 0.01]) }),
  };

  const answers: string[] = [];
  const [inline, lines, rows]: [object[], string[], Record<string, unknown>[]] = [[], [], []];
  for (let index = 0; index < count; index += 1) {
    const type = ASSERTION_TYPES[index % ASSERTION_TYPES.length] as AssertionType;
    const round = Math.floor(index / ASSERTION_TYPES.length);
    const isJson = type.endsWith("json") || (type === "equals" && below(3) === 0);
    const answer = pick(type === "is-refusal" ? REFUSALS : type === "contains-html" ? MARKUP : isJson ? JSONS : PROSE);
    answers.push(answer);
    const vars: Record<string, unknown> = {
      number: index,
      question: pick(['Say "hi"\\', "Qué?\nYa", "a & b"]),
      name: "Ada",
    };
    const assertion = (base: AssertionType = pick(ASSERTION_TYPES.slice(0, -1)), isNot = below(3) === 0): Written => ({
      type: `${isNot ? "not-" : ""}${base}`,
      ...settings[base](answer),
    });
    const first = assertion(type, round % 2 === 1);
    // Braces in a value would be a template's, so such a value comes from a variable.
    const withVariables = (each: Written): Written => {
      const named = (value: unknown): unknown => {
        if (typeof value !== "string" || !(value.includes("{") || below(4) === 0)) return value;
        const name = `wanted${Object.keys(vars).length}`;
        vars[name] =
          /^[^{]*(?:\{\{\w+\}\}[^{]*)*$|\{[^{]*$/.test(value) && !/\{\{\w*\}?$|\n$/.test(value) ? value : "days";
        return `{{ ${name} }}`;
      };
      return { ...each, value: Array.isArray(each.value) ? each.value.map(named) : named(each.value) };
    };
    const description = `t${index}`;
    const cell = round % 4 === 2 && cellOf(first);
    if (cell) {
      rows.push({
        __description: description,
        ...vars,
        __expected1: cell,
        __expected2: sometimes("icontains: s") ?? "",
        __threshold: sometimes(0.5) ?? "",
      });
      continue;
    }
    const weighed = (each: Written): Written => ({ ...withVariables(each), weight: pick([undefined, 0, 0.5, 2, 3]) });
    const set = (): Written => ({
      type: "assert-set",
      threshold: sometimes(0.5, 2),
      weight: sometimes(2),
      assert: [weighed(assertion()), weighed(assertion())],
    });
    const test = {
      description,
      ...(round % 3 === 1
        ? {
            assert: [weighed(first), weighed(assertion()), sometimes(set()) ?? []].flat(),
            threshold: sometimes(pick([0, 0.3, 0.5, 0.75]), 2),
          }
        : { assert: [withVariables(first)] }),
      vars: { ...vars, tone: sometimes(["dry", "warm"], 20), items: sometimes([{ sku: 1 }, { sku: 2 }]) },
      options: sometimes({ prefix: "Note. ", disableDefaultAsserts: true }, 6),
      // Only that provider has a cost.
      providers: type === "cost" ? ["chat"] : undefined,
    };
    if (round % 4 === 3) lines.push(JSON.stringify(test));
    else inline.push(test);
  }

  const body = { message: "{{prompt}}", user: { name: "{{ name | upper }}", number: "{{number}}" }, stream: false };
  const config = {
    description: "Generated",
    prompts: [
      "#{{number}} {{ question }}{% if tone %} Be {{ tone }}.{% endif %}{% for item in items %} {{ loop.index }}:{{ item | dump }}{% endfor %}",
    ],
    providers: [
      {
        id: "http",
        label: "bot",
        config: { url: `${url}/bot`, method: "POST", body, transformResponse: "json.data['reply'][0].text" },
      },
      { id: "openai:chat:gpt-4o", label: "chat", config: { apiBaseUrl: url, apiKey: "none", top_p: 0.5 } },
    ],
    defaultTest: { assert: [{ type: "not-icontains", value: "東京" }] },
    tests: [...inline, "file://tests.csv", "file://more/*.jsonl"],
  };
  const files = {
    "promptfooconfig.yaml": toYaml(config, { aliasDuplicateObjects: false }),
    "tests.csv": toCsv(rows, { header: true, quoted_string: true }),
    "more/tests.jsonl": lines.join("\n"),
  };
  return { files, answers };
}

/** Nothing, for what a cell cannot say. */
function cellOf({ type, value, threshold }: Written): string | undefined {
  const texts = [value ?? []].flat();
  const isPlain = texts.every((text) => typeof text === "string" && text.trim() && !text.includes("{"));
  if (!isPlain || /cost|word-count/.test(type) || (threshold ?? 0) < 0) return undefined;
  if (type === "equals") return String(value);
  const list = Array.isArray(value) ? value.map((text) => `"${text.replace(/["\\]/g, "\\$&")}"`).join(", ") : value;
  return `${type}${threshold === undefined ? "" : `(${threshold})`}${list === undefined ? "" : `: ${list}`}`;
}
