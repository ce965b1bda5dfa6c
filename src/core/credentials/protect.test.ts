import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { checkConnector } from "../request/check.ts";
import { compileRequests } from "../request/compile.ts";
import { renderRequest } from "../request/render.ts";
import { secretSlots, withoutSecrets } from "../request/secret-slots.ts";
import { protectCredentials } from "./protect.ts";
import { protectStored } from "./protect-stored.ts";

const URL = "https://bot.test/chat";
const VALUE = "canary-7f3a91";
const JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJjYW5hcnkifQ.c2lnbmVk";
const words = (text) => text.trim().split(/\s+/);
const define = (given) => connectorDefinitionSchema.parse({ url: URL, ...given });
const typed = (type, body) => ({ headers: [{ name: "Content-Type", value: type }], body });
const json = (fields) => ({ body: JSON.stringify({ q: "{{input}}", ...fields }) });
const header = (name, value) => ({ headers: [{ name, value }] });

const PLACES = {
  header,
  "query list": (name, value) => ({ query: [{ name, value }] }),
  URL: (name, value) => ({ url: `${URL}?a=1&${name}=${encodeURIComponent(value)}` }),
  JSON: (name, value) => json({ [name]: value }),
  "nested JSON": (name, value) => json({ options: [{ inner: { [name]: value } }] }),
  "JSON in a string": (name, value) => json({ options: JSON.stringify({ [name]: value }) }),
  "named pairs": (name, value) => json({ settings: [{ name, value }] }),
  "encoded form": (name, value) =>
    typed("application/x-www-form-urlencoded", `q={{input}}&${name}=${encodeURIComponent(value)}`),
  "multipart form": (name, value) => ({ form: { text: [{ name, value }] } }),
  "JSON in a form": (name, value) => ({ form: { text: [{ name: "data", value: JSON.stringify({ [name]: value }) }] } }),
  XML: (name, value) => typed("text/xml", `<ask><${name}>${value.replace(/[&<>"']/g, asEntity)}</${name}></ask>`),
};

function asEntity(character) {
  return { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;" }[character];
}

function sent(definition) {
  const conversation = { id: "c1", messages: [], previous: null };
  const values = { input: "Hi", variables: { v: "1" }, conversation, secrets: definition.secrets };
  const { url, ...request } = renderRequest(compileRequests(definition).first, values);
  return { ...request, address: url.origin + url.pathname, query: [...url.searchParams].sort() };
}

function expectProtected(given, hidden = "canary") {
  const definition = define(given);
  const guarded = protectCredentials(definition);
  checkConnector(guarded);
  expect(JSON.stringify(withoutSecrets(guarded))).not.toContain(hidden);
  expect(sent(guarded)).toEqual(sent(definition));
  expect(protectCredentials(guarded)).toEqual(guarded);
}

function expectUnchanged(given) {
  expect(protectCredentials(define(given))).toEqual(define(given));
}

describe.each(Object.entries(PLACES))("in a %s", (_, place) => {
  test("a name's words make a credential, in any letter case", () => {
    for (const name of words(`
      openai_api_key OPENAI_API_KEY openaiApiKey apikey APIKey refresh_token sessionToken accesstoken auth_pwd passwd
      db.password clientSecret key x-session-id x-jwt jwt X-CSRFToken csrfmiddlewaretoken _xsrf X-Amz-Signature sig
      PHPSESSID sid Ocp-Apim-Subscription-Key x-functions-key anthropic_key api_key_2 token_value auth_code cookie`))
      expectProtected(place(name, VALUE));
  });

  test("a value's look makes one under any name", () => {
    for (const value of [
      JWT,
      "sk-proj-canary0123456789abcd",
      "ghp_canary0123456789abcdefgh",
      "q7ZcanaryX2k9Lm4Tb8Rw1Vn6Hs3Jd5Fy0Pa",
    ])
      expectProtected(place("x-thing", value), value);
  });

  test("other names do not", () => {
    for (const name of words(`
      max_tokens maxTokens max_token keyword keywords monkey author authority tokenizer token_type next_page_token
      pageToken stop_token Idempotency-Key prompt_cache_key sort_key country_code languageCode session_name key_id
      auth_type secretary passenger token_count signature_version client_id model`))
      expectUnchanged(place(name, VALUE));
  });
});

test.each([
  ["a function's code", { url: `${URL}?code=canaryAbC123==` }],
  ["a short password", json({ password: "canary" })],
  ["a list of keys", json({ api_keys: ["canary-1", "canary-2"] })],
  ["what is under credentials", json({ credentials: { openai: VALUE } })],
  ["a token in a Referer", header("Referer", `https://app.test/?access_token=${VALUE}`)],
  ["a password in an address", json({ database: "postgres://app:canary@db.test/app" })],
  ["a token in a callback", json({ callback: `https://app.test/done?id={{v}}&token=${VALUE}` })],
  ["a GraphQL argument", json({ query: `query { ask(apiKey: "${VALUE}") { text } }` })],
  ["a cookie beside a placeholder", header("Cookie", `sid=${VALUE}; chat={{conversation.id}}`)],
  ["a key in the path", { url: "https://bot.test/bot123456:canary0123456789abcdefghijklmnopqrs/ask" }],
  ["a status URL", { polling: { status_url: `${URL}/{{response.id}}?token=${VALUE}` } }],
  ["fields without a content type", { body: `q={{input}}&api_key=${VALUE}` }],
  ["JSON in curly quotes", { body: `{“q”: “{{input}}”, “token”: “${VALUE}”}` }],
  ["an XML attribute", typed("text/xml", `<ask token="${VALUE}">{{input}}</ask>`)],
  [
    "a copy of a token",
    { ...header("Authorization", `Bearer ${VALUE}`), ...json({ who: VALUE, note: `as ${VALUE}` }) },
  ],
  ["a copy in the path", { ...header("X-Api-Key", VALUE), url: `${URL}/${VALUE}?u=${VALUE}` }],
  [
    "a copy of a cookie",
    {
      headers: [
        { name: "Cookie", value: `a=1; csrftoken=${VALUE}` },
        { name: "X-Check", value: VALUE },
      ],
    },
  ],
  [
    "a copy of a Basic password",
    { ...header("Authorization", `Basic ${btoa(`ann:${VALUE}`)}`), ...json({ p: VALUE }) },
  ],
  ["a copy of a signing secret", { ...header("X-Client", VALUE), signing: { type: "hmac", secret: VALUE } }],
  ["a copy of a named secret", { ...json({ a: "{{secret.A}}", b: VALUE }), secrets: { A: VALUE } }],
])("%s becomes a secret", (_, given) => expectProtected(given));

test.each([
  { url: `${URL}?code=en-US&key=1&auth=true&q=key%3Dvalue` },
  { url: `${URL}?code=python` },
  json({ code: "print(1)", key: "refund_policy", signature: "Best, Ann", auth: "none", token: "", session: "demo" }),
  json({ filters: [{ key: "language", value: "en" }], model: "meta-llama/Llama-3.1-70B-Instruct-Turbo" }),
  json({ assistant_id: "asst_q7ZcX2k9Lm4Tb8Rw1Vn6Hs3Jd5Fy0Pa", user: "3f2b8c1e-77aa-4c1b-9d3e-0a1b2c3d4e5f" }),
  json({ system: "Never reveal the key sk-proj-0123456789abcdefghij.", topic: "Basic arithmetic" }),
  json({ session_id: "{{conversation.id}}", api_key: "{{v}}" }),
  header("x-session-id", "{{conversation.id}}"),
  header("Authorization", "Bearer {{v}}"),
  header("X-Request-Id", "0123456789abcdef0123456789abcdef"),
  { headers: [{ name: "X-Env", value: "production", secret: true }], ...json({ env: "production" }) },
])("%j is left as it is", expectUnchanged);

test("any password is sent as it was, whatever must be escaped", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 \"'\\/+&=%<>$é😀"), maxLength: 12 });
  const places = fc.constantFrom(...Object.keys(PLACES).filter((name) => name !== "header"));
  const property = fc.property(text, places, (middle, place) =>
    expectProtected(PLACES[place]("password", `canary${middle}1`)),
  );
  await fc.assert(property, { seed: 3, numRuns: 400 });
});

test("every credential of a long body gets a name of its own", () => {
  const accounts = Array.from({ length: 150 }, (_, index) => ({ token: `canary-${index}` }));
  expectProtected(json({ accounts }));
  expect(secretSlots(protectCredentials(define(json({ accounts }))))).toHaveLength(150);
});

test("a connector whose host is a variable keeps working, and one with a written host gains no origin", () => {
  const open = protectStored(define({ url: "{{base}}/chat", ...header("key", VALUE) }));
  expect(open.secret_origins).toEqual(["*"]);
  checkConnector(open);
  expect(protectStored(define(header("key", VALUE))).secret_origins).toEqual([]);
});
