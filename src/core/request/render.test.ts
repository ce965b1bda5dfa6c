import * as fc from "fast-check";
import { Parser } from "saxen";
import { describe, expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { AppError } from "../errors.ts";
import { checkConnector } from "./check.ts";
import { compileRequests } from "./compile.ts";
import { describeRequest, renderRequest } from "./render.ts";

const SEEDED = { seed: 3, numRuns: 300 };
const ENDPOINT = "https://bot.example.com/chat";
const conversation = { id: "c-1", messages: [], previous: null };
const typed = (value) => [{ name: "content-type", value }];
const code = (expected) => expect.objectContaining({ code: expected });
const pieces = (...texts) =>
  fc
    .array(fc.oneof(fc.constantFrom(...texts), fc.string({ unit: "binary", maxLength: 3 })))
    .map((parts) => parts.join(""));
const anyText = pieces(
  "{{input}}",
  "{{city}}",
  '"',
  "\\",
  "\r\n",
  "“",
  "”",
  "$&",
  "%20",
  "+",
  "&",
  "]]>",
  "<",
  " ",
  "#",
);

function render(given, input, values = {}, options = {}) {
  const definition = connectorDefinitionSchema.parse({ url: ENDPOINT, ...given });
  checkConnector(definition);
  const all = { input, variables: { city: "Oslo" }, conversation, secrets: definition.secrets, ...values };
  return renderRequest(compileRequests(definition).first, all, options);
}
const sent = (body, input, values = {}) => JSON.parse(render({ body }, input, values).body);

describe("any text survives a template unchanged", () => {
  const survives = (check) => fc.assert(fc.property(anyText, check), SEEDED);

  test("in JSON: as a value, as a key and inside a longer string", async () => {
    await survives((text) => {
      const body = sent('{"whole": "{{input}}", "part": "<{{input}}|{{city}}>", "keys": {"{{input}}": 1}}', text);
      expect([body.whole, body.part, Object.keys(body.keys)]).toEqual([text, `<${text}|Oslo>`, [text]]);
    });
  });

  test("in JSON whose quotes are curled", async () => {
    await survives((text) => sent("{“q”: “{{input}}”}", text).q === text);
  });

  test("in a URL's path, its query and the query parameters", async () => {
    await survives((text) => {
      const { url } = render(
        { url: `${ENDPOINT}/x{{input}}/end?a={{input}}`, query: [{ name: "b c", value: "{{input}}" }] },
        text,
      );
      expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "chat", `x${text}`, "end"]);
      expect([...url.searchParams]).toEqual([
        ["a", text],
        ["b c", text],
      ]);
    });
  });

  test("in a URL-encoded form, a multipart field and a raw body", async () => {
    await survives((text) => {
      const encoded = render({ headers: typed("application/x-www-form-urlencoded"), body: "n=2&q={{input}}" }, text);
      expect([...new URLSearchParams(encoded.body)]).toEqual([
        ["n", "2"],
        ["q", text],
      ]);
      const [plain, json] = render(
        {
          form: {
            text: [
              { name: "a", value: "{{input}}" },
              { name: "b", value: '{"q":"{{input}}"}' },
            ],
          },
        },
        text,
      ).form;
      expect([plain.value, JSON.parse(json.value).q]).toEqual([text, text]);
      expect(render({ body: "{{input}}" }, text).body).toBe(text);
    });
  });

  test("in XML text, attributes and CDATA, unless XML has no way to write it", async () => {
    const definition = { headers: typed("text/xml"), body: '<q a="{{input}}">{{input}}<![CDATA[{{input}}]]></q>' };
    await survives((text) => {
      if (
        [...text].some(
          (character) => (character < " " && !"\t\r\n".includes(character)) || /[\ufffe\uffff]/.test(character),
        )
      ) {
        expect(() => render(definition, text)).toThrow(code("invalid_xml_value"));
        return;
      }
      const found = { attribute: "", text: "" };
      const parser = new Parser();
      parser.on("openTag", (_name, attributes, decode) => {
        found.attribute = decode(attributes().a);
      });
      parser.on("text", (value, decode) => {
        found.text += decode(value);
      });
      parser.on("cdata", (value) => {
        found.text += value;
      });
      parser.parse(render(definition, text).body);
      expect(found).toEqual({ attribute: text, text: text + text });
    });
  });
});

test("no template hangs or throws an error without a code", async () => {
  const template = pieces(
    "{{",
    "}}",
    "{",
    "}",
    "[",
    "]",
    '"',
    "“",
    "”",
    ":",
    ",",
    "\\",
    "input",
    "previous.",
    "secret.",
    "conversation.",
    "{{input}}",
    "http://",
    "/",
    "@",
  );
  const place = fc.constantFrom(
    (text) => ({ body: text }),
    (text) => ({ body: `{"a":"${text}"}` }),
    (text) => ({ url: `h${text}` }),
    (text) => ({ url: `https://${text}` }),
    (text) => ({ url: `{{city}}${text}` }),
    (text) => ({ headers: [{ name: "a", value: text }] }),
    (text) => ({ secret_origins: [`https://${text}`] }),
  );
  await fc.assert(
    fc.property(template, place, anyText, (text, into, input) => {
      try {
        render(into(text), input);
      } catch (error) {
        expect(error).toBeInstanceOf(AppError);
      }
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

describe("JSON bodies", () => {
  test("quotes, line breaks, backslashes and braces arrive as typed", () => {
    for (const text of ['Say "ok"\nD:\\new', "Explain {{city}} and {expected}"])
      expect(sent('{"q":"{{input}}"}', text)).toEqual({ q: text });
  });

  test("a whole string takes the value's type, never the look of its text", () => {
    const variables = { a: "4410", b: "true", c: ["x", 1], d: 0, e: false, f: null };
    expect(sent('["{{a}}","{{b}}","{{c}}","{{d}}","{{e}}","{{f}}"]', "", { variables })).toEqual(
      Object.values(variables),
    );
    expect(sent('["{{d}}{{e}}{{f}}", " {{c}}", "\\"{{d}}"]', "", { variables })).toEqual(["0false", ' ["x",1]', '"0']);
  });

  test("the template's own numbers and layout are kept", () => {
    expect(render({ body: '{ "id": 12345678901234567890, "t": 1.0, "q": "{{input}}" }' }, 7).body).toBe(
      '{ "id": 12345678901234567890, "t": 1.0, "q": 7 }',
    );
  });

  test.each([
    ['{"q": “{{input}}"}', { q: "hi" }],
    ['{"q": "{{input}}”}', { q: "hi" }],
    ["{„q“:\u00a0„{{input}}“}", { q: "hi" }],
    ['{"q": "He said “stop”, then {{input}}"}', { q: "He said “stop”, then hi" }],
    ["{“q”: “Say “{{input}}”, it’s fine”, “e”: “”}", { q: "Say “hi”, it’s fine", e: "" }],
  ])("only JSON's own quotes are straightened in %s", (body, expected) => {
    expect(sent(body, "hi")).toEqual(expected);
  });

  test.each([
    [undefined, "application/json"],
    ["application/vnd.shop+json; v=3", "application/vnd.shop+json; v=3"],
    ["text/plain", "text/plain"],
    ["application/x-www-form-urlencoded", "application/x-www-form-urlencoded"],
  ])("are escaped as JSON under the content type %s", (declared, expected) => {
    const { headers, body } = render({ headers: declared ? typed(declared) : [] }, 'a "b"');
    expect([headers.filter(({ name }) => /type/i.test(name)).map(({ value }) => value), JSON.parse(body)]).toEqual([
      [expected],
      { input: 'a "b"' },
    ]);
  });

  test("a conversation has its id, its history and what the last response gave", () => {
    const body = '{"id":"{{conversation.id}}","m":"{{conversation.messages}}","s":"{{previous.ids[0]}}"}';
    expect(sent(body, "a")).toEqual({ id: "c-1", m: [{ role: "user", content: "a" }], s: "" });
    const later = {
      id: "c-1",
      messages: [{ role: "user", content: "a" }],
      previous: { "ids[0]": "98765432109876543210" },
    };
    expect(render({ body }, "b", { conversation: later }).body).toMatch(
      /"content":"a".*"content":"b".*"s":98765432109876543210}$/,
    );
    expect(() => render({ body }, "b", { conversation: { ...later, previous: {} } })).toThrow(
      code("previous_not_found"),
    );
  });
});

describe("URLs and headers", () => {
  test("a value is one query parameter", () => {
    const { url, body } = render({ method: "GET", url: `${ENDPOINT}?q={{input}}` }, "salt & pepper #2 +5%");
    expect([[...url.searchParams], body]).toEqual([[["q", "salt & pepper #2 +5%"]], null]);
  });

  test("a value too long for a URL is refused before it is sent", () => {
    expect(() => render({ url: `${ENDPOINT}?q={{input}}` }, "x".repeat(20_000))).toThrow(/in the body/);
  });

  test("a placeholder that starts the URL supplies its base, and one in the host may bring a port", () => {
    expect(render({ url: "{{input}}/chat/{{city}}" }, "http://a.test:81/v1/").url.href).toBe(
      "http://a.test:81/v1/chat/Oslo",
    );
    expect(render({ url: "https://{{input}}/chat" }, "a.test:8443").url.href).toBe("https://a.test:8443/chat");
  });

  test.each([
    [{ url: "https://{{input}}.example.com/" }, "other.test/", "invalid_url"],
    [{ url: `${ENDPOINT}/{{input}}` }, "..", "invalid_url"],
    [{ url: "{{input}}/chat" }, "ftp://a.test", "invalid_url"],
    [{ headers: [{ name: "X-Q", value: "{{input}}" }] }, "a\r\nX-Other: 1", "invalid_header_value"],
    [{ headers: [{ name: "X-Q", value: "{{input}}" }] }, "日本", "invalid_header_value"],
    [{ body: "{{constructor}}" }, "", "variable_missing"],
  ])("a value that cannot go into %j is the case's error", (definition, input, expected) => {
    expect(() => render(definition, input)).toThrow(code(expected));
  });
});

test("a masked request shows no secret, however short", () => {
  const definition = {
    url: `${ENDPOINT}/{{secret.A}}`,
    headers: [
      { name: "X-Key", value: "k1", secret: true },
      { name: "X-Other", value: "Bearer {{secret.A}}" },
    ],
    query: [{ name: "key", value: "k2", secret: true }],
    body: '{"key":"{{secret.A}}","q":"{{input}}"}',
    secrets: { A: 'k"3' },
  };
  expect(JSON.parse(render(definition, "{{secret.A}}").body)).toEqual({ key: 'k"3', q: "{{secret.A}}" });
  expect(describeRequest(render(definition, "hi", {}, { masked: true }))).toMatchObject({
    url: `${ENDPOINT}/[secret]?key=[secret]`,
    headers: [{ value: "[secret]" }, { value: "Bearer [secret]" }, { name: "User-Agent" }, { name: "Content-Type" }],
    body: '{"key":"[secret]","q":"hi"}',
  });
});
