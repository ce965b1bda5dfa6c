import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AppError } from "../errors.ts";
import { importRequest, listRequests, questionCandidates } from "./index.ts";

const URL = "https://bot.test/chat";
const pairs = (object) => Object.entries(object).map(([name, value]) => ({ name, value }));
const entries = (object) => Object.entries(object).map(([key, value]) => ({ key, value }));
const har = (...requests) =>
  JSON.stringify({
    log: { entries: requests.map((request) => ({ request: { method: "POST", url: URL, ...request } })) },
  });
const postman = (request, collection = {}) =>
  JSON.stringify({ item: [{ name: "Ask", request: { method: "POST", url: URL, ...request } }], ...collection });

describe.each([
  [
    "cURL",
    `curl ${URL} -H 'X-Token: t' -H 'Content-Length: 9' --json '{"q":"hi"}'`,
    `curl ${URL} -F q=hi -F doc=@a.pdf`,
    `curl ${URL} --data-urlencode 'q=a b&c'`,
  ],
  [
    "HAR",
    har({
      headers: pairs({ "X-Token": "t", "Content-Length": 9 }),
      postData: { mimeType: "application/json", text: '{"q":"hi"}' },
    }),
    har({
      postData: {
        mimeType: "multipart/form-data; boundary=B",
        params: [...pairs({ q: "hi" }), { name: "doc", fileName: "a.pdf" }],
      },
    }),
    har({ postData: { mimeType: "application/x-www-form-urlencoded", params: pairs({ q: "a b&c" }) } }),
  ],
  [
    "Postman",
    postman({
      header: [...entries({ "X-Token": "t", "Content-Length": "9" }), { key: "X-Off", value: "1", disabled: true }],
      body: { mode: "raw", raw: '{"q":"hi"}', options: { raw: { language: "json" } } },
    }),
    postman({
      body: { mode: "formdata", formdata: [...entries({ q: "hi" }), { key: "doc", type: "file", src: "a.pdf" }] },
    }),
    postman({ body: { mode: "urlencoded", urlencoded: entries({ q: "a b&c" }) } }),
  ],
])("from %s", (_, json, form, encoded) => {
  test("a JSON request keeps its body, marks its token and drops its length", () => {
    const { connector, warnings } = importRequest(`\uFEFF${json}`);
    expect(connector).toMatchObject({ method: "POST", url: URL, body: '{"q":"hi"}' });
    expect(connector.headers.filter(({ name }) => name !== "Accept")).toEqual([
      { name: "X-Token", value: "t", secret: true },
      { name: "Content-Type", value: "application/json", secret: false },
    ]);
    expect(warnings).toEqual([expect.stringContaining("Content-Length"), expect.stringContaining("{{input}}")]);
  });

  test("a form keeps its text and file fields", () => {
    const { connector } = importRequest(form);
    expect(connector.form).toEqual({ text: pairs({ q: "hi" }), files: [{ name: "doc", column: "doc" }] });
    expect(connector.headers).toEqual([]);
  });

  test("URL-encoded fields stay encoded", () => {
    expect(importRequest(encoded).connector.body).toBe("q=a%20b%26c");
  });
});

describe("a HAR file", () => {
  test("loses its pseudo-headers, and has its cookies joined", () => {
    const headers = [
      ...pairs({ ":path": "/chat", ":method": "POST", accept: "*/*", cookie: "a=1" }),
      ...pairs({ cookie: "b=2" }),
    ];
    expect(importRequest(har({ headers })).connector.headers).toEqual([
      { name: "accept", value: "*/*", secret: false },
      { name: "cookie", value: "a=1; b=2", secret: true },
    ]);
  });

  test("suggests the request that asks a question", () => {
    const sending = (text) => ({ postData: { mimeType: "application/json", text } });
    const file = har({ method: "GET" }, sending('{"event":"page view","query":""}'), sending('{"prompt":"hi"}'));
    expect(listRequests(file)).toMatchObject({ source: "har", suggested: 3 });
  });

  test("says when a body was not recorded", () => {
    expect(importRequest(har({ bodySize: 90 })).warnings[0]).toContain("with content");
  });
});

describe("a Postman collection", () => {
  const bearer = { type: "bearer", bearer: entries({ token: "{{token}}" }) };

  test("hands its auth down through folders, except to a request with none", () => {
    const requests = [
      { name: "Inherits", request: { method: "GET", url: URL } },
      { name: "Open", request: { method: "GET", url: URL, auth: { type: "noauth" } } },
    ];
    const item = [{ name: "A", item: [{ name: "B", item: requests }] }];
    const file = JSON.stringify({ auth: bearer, variable: entries({ token: "t-1" }), item });
    expect(listRequests(file).requests.map(({ name }) => name)).toEqual(["A / B / Inherits", "A / B / Open"]);
    const headersOf = (request) => importRequest(file, { request }).connector.headers;
    expect(headersOf(1)).toEqual([{ name: "Authorization", value: "Bearer t-1", secret: true }]);
    expect(headersOf(2)).toEqual([]);
  });

  test("is read inside a code fence, and with its auth type in capitals", () => {
    const item = [{ name: "Ask", request: { method: "GET", url: URL } }];
    const file = JSON.stringify({ auth: { ...bearer, type: "Bearer" }, variable: entries({ token: "t-1" }), item });
    expect(importRequest(`\`\`\`json\n${file}\n\`\`\``).connector.headers).toMatchObject([{ value: "Bearer t-1" }]);
  });

  test("has its variables filled, an environment's first, and names those that are left", () => {
    const url = {
      raw: "{{base}}/users/:user/chat?lang={{the-lang}}&off=1",
      query: [...entries({ lang: "{{the-lang}}" }), { key: "off", value: "1", disabled: true }],
      variable: entries({ user: "7" }),
    };
    const file = postman({ url }, { variable: entries({ base: "https://{{host}}", host: "old.test" }) });
    const { connector, warnings } = importRequest(file, {
      environment: JSON.stringify({ values: entries({ host: "bot.test" }) }),
    });
    expect(connector.url).toBe("https://bot.test/users/7/chat?lang={{the_lang}}");
    expect(warnings).toEqual([expect.stringContaining("{{the-lang}} has no value")]);
  });

  test("gives OAuth client credentials to the connector, also in the format of version 2.0", () => {
    const oauth2 = {
      grant_type: "client_credentials",
      accessTokenUrl: `${URL}/token`,
      clientId: "c",
      clientSecret: "s",
    };
    expect(importRequest(postman({ auth: { type: "oauth2", oauth2 } })).connector.oauth).toEqual({
      token_url: `${URL}/token`,
      client_id: "c",
      client_secret: "s",
      client_auth: "basic",
    });
  });

  test("turns GraphQL into JSON, and warns of a script", () => {
    const body = {
      mode: "graphql",
      graphql: { query: "query($q: String) {\n ask(q: $q) }", variables: '{"q": "hi"}' },
    };
    const event = [{ listen: "prerequest", script: { exec: ["sign()"] } }];
    const { connector, warnings } = importRequest(postman({ body }, { event }));
    expect(JSON.parse(connector.body)).toEqual({ query: body.graphql.query, variables: { q: "hi" } });
    expect(warnings).toEqual([expect.stringContaining("script"), expect.stringContaining("variables.q")]);
  });

  test("with variables that double one another is refused", () => {
    const variable = Array.from({ length: 40 }, (_, n) => ({ key: `v${n}`, value: `{{v${n + 1}}}{{v${n + 1}}}` }));
    expect(() => importRequest(postman({ url: "{{v0}}" }, { variable }))).toThrow("without end");
  });
});

test("any JSON in a request's place gives a connector or a coded error", async () => {
  const keys =
    "url method header headers body postData auth type mode raw text params query host path bearer item".split(" ");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, "", URL, "bearer", "oauth2", "raw", "graphql", "{{a}}", "constructor", "\ud800"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys, "key", "name", "value"), tie("value"), { maxKeys: 5 }),
    ),
  }));
  const property = fc.property(fc.dictionary(fc.constantFrom(...keys), value), (request) => {
    for (const file of [har(request), postman(request)]) {
      try {
        expect(importRequest(file).connector.url).toBeTypeOf("string");
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
      }
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 500 });
});

describe("the captured question", () => {
  const best = (command) => questionCandidates(importRequest(command).connector)[0];

  test("of a chat is the user's last message, and all else stays as written", () => {
    const body = (last) =>
      `{ "model": "m", "seed": 12345678901234567890, "messages": [{"role":"system","content":"Be kind, ok?"}, {"role":"user","content":"Hi"}, {"role":"assistant","content":"Hi"}, {"content":[{"type":"text","text":"${last}"}],"role":"user"}] }`;
    const candidate = best(`curl ${URL} -d '${body("Hi")}'`);
    expect(candidate).toMatchObject({ place: "body messages[3].content[0].text", text: "Hi", isLikely: true });
    expect(candidate.connector.body).toBe(body("{{input}}"));
  });

  test.each([
    [`'${URL}?lang=en&q=opening+hours&n=3'`, { url: `${URL}?lang=en&q={{input}}&n=3` }],
    [`${URL} -d 'user=ann&userMessage=hi'`, { body: "user=ann&userMessage={{input}}" }],
    [`${URL} -H 'content-type: text/plain' -d 'Is it open?'`, { body: "{{input}}" }],
    [`${URL} -d '{"tenant":"acme","frage":"Wann ist offen?"}'`, { body: '{"tenant":"acme","frage":"{{input}}"}' }],
    [`${URL} -F 'data={"prompt":"hi"}'`, { form: { text: pairs({ data: '{"prompt":"{{input}}"}' }) } }],
  ])("is found in %s", (words, replaced) => {
    expect(best(`curl ${words}`).connector).toMatchObject(replaced);
  });

  test("is not looked for once the request has {{input}}", () => {
    expect(best(`curl ${URL} -d '{"q":"{{input}}","text":"Be brief."}'`)).toBeUndefined();
  });
});
