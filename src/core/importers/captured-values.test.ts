import { describe, expect, test } from "vitest";
import { importRequest, listRequests, questionCandidates } from "./index.ts";

const URL = "https://bot.test/chat";
const ID = "3f2b8c1e-77aa-4c1b-9d3e-0a1b2c3d4e5f";
const FRESH = "{{conversation.id}}";
const post = (body, options = "", url = URL) => importRequest(`curl '${url}' ${options} -d '${JSON.stringify(body)}'`);
const asked = ({ connector }) => questionCandidates(connector)[0].connector;
const postman = (request) =>
  importRequest(JSON.stringify({ item: [{ request: { method: "POST", url: URL, ...request } }] }));

test.each(["userpwd", "sesskey", "openaikey", "authcode", "totp_code", "Passwort"])("%s is a secret", (name) => {
  expect(post({ q: "Hi", [name]: "canary12AB34" }).connector.body).not.toContain("canary");
});

test("a key that the path names is a secret, and a chat's id is fresh or named in a warning", () => {
  expect(post({ q: "Hi" }, "", "https://bot.test/token/canary12AB34/chat").connector.url).not.toContain("canary");
  const messages = [{ role: "user", parts: [{ type: "text", text: "Hi" }] }];
  expect(JSON.parse(post({ id: ID, messages }).connector.body).id).toBe(FRESH);
  expect(post({ q: "Hi", conversation_id: 42 }).warnings.join()).toContain("conversation_id is a number");
});

describe("the captured question", () => {
  const question = "Where is my order?";

  test("is replaced wherever it stands", () => {
    const body = (text) => ({
      query: text,
      messages: [{ role: "user", content: text }],
      prompt: `Be "brief": ${text}`,
    });
    const imported = post(body(question), "", `${URL}?q=Where+is+my+order%3F`);
    expect(asked(imported)).toMatchObject({ url: `${URL}?q={{input}}`, body: JSON.stringify(body("{{input}}")) });
    expect(imported.warnings.join()).toContain("body messages[0].content and body query");
  });

  test("of one word leaves a setting that equals it", () => {
    const body = (text) => ({ message: text, messages: [{ role: "user", content: text }], env: "test", a: "a test" });
    expect(asked(post(body("test"))).body).toBe(JSON.stringify(body("{{input}}")));
  });

  test("is offered once", () => {
    expect(questionCandidates(post({ q: question, text: question }).connector)).toHaveLength(1);
  });
});

describe("a captured conversation id", () => {
  test.each(["conversation_id", "conversationId", "thread_id", "chatId", "session_id", "sessionId"])(
    "named %s is fresh in every place",
    (name) => {
      const body = (id) => ({ q: "Hi", [name]: id, meta: { ref: `chat/${id}` } });
      const { connector, warnings } = post(body(ID), `-H 'X-Chat: ${ID}'`, `${URL}s/${ID}/ask?c=${ID}`);
      expect(connector).toMatchObject({
        url: `${URL}s/${FRESH}/ask?c=${FRESH}`,
        headers: [{ value: FRESH, secret: false }],
        body: JSON.stringify(body(FRESH)),
      });
      expect(warnings.join()).toContain("{{previous.PATH}}");
    },
  );

  test("leaves other ids, an empty one, and a session that signs the request in", () => {
    expect(post({ chat_id: "1", user_id: "1", thread_id: "" }).connector.body).toBe(
      JSON.stringify({ chat_id: FRESH, user_id: "1", thread_id: "" }),
    );
    expect(post({ session_id: ID }, `-b sid=${ID}`).connector.secrets).toEqual({ session_id: ID });
  });

  test("that is only in the path is pointed out", () => {
    expect(post({ q: "Hi" }, "", `https://bot.test/threads/${ID}`).warnings.join()).toContain("names one conversation");
  });
});

describe("cURL", () => {
  test("with both -d and -F says which was kept", () => {
    const { connector, warnings } = importRequest(`curl ${URL} -d a=1 -F b=2`);
    expect(connector.form.text).toEqual([{ name: "b", value: "2" }]);
    expect(warnings.join()).toContain("cURL refuses -d together with -F");
  });

  test.each(["--next", "-:"])("with %s is two requests that share nothing", (next) => {
    const command = `curl ${URL}/a -H 'X-A: 1' -d x=1 ${next} ${URL}/b -d y=2`;
    expect(listRequests(command).requests).toHaveLength(2);
    expect(importRequest(command).warnings[0]).toContain("Request 1 of 2");
    expect(importRequest(command).connector).toMatchObject({ url: `${URL}/a`, body: "x=1" });
    expect(importRequest(command, { request: 2 }).connector).toMatchObject({
      url: `${URL}/b`,
      body: "y=2",
      headers: [{ name: "Content-Type" }],
    });
  });
});

describe("Postman", () => {
  const raw = '{\n// "old": "{{gone}}",\n"q": "See https://a.test /* here */", /* why */ "n": 1 // it\'s "one\n}';

  test("takes comments out of JSON, and out of nothing else", () => {
    const bodyAs = (language) => postman({ body: { mode: "raw", raw, options: { raw: { language } } } });
    expect(JSON.parse(bodyAs("json").connector.body)).toEqual({ q: "See https://a.test /* here */", n: 1 });
    expect(bodyAs("json").warnings.join()).not.toContain("gone");
    expect(bodyAs("text").connector.body).toBe(raw);
  });

  test("has its token request's parameters kept or named", () => {
    const tokenRequestParams = [
      { key: "audience", value: "orders", send_as: "request_body" },
      { key: "region", value: "eu", send_as: "request_url" },
      { key: "resource", value: "api://x", send_as: "request_body" },
      { key: "debug", value: "1", enabled: false },
    ];
    const settings = { grant_type: "client_credentials", accessTokenUrl: URL, clientId: "a", tokenRequestParams };
    const oauth2 = Object.entries(settings).map(([key, value]) => ({ key, value }));
    const { connector, warnings } = postman({ auth: { type: "oauth2", oauth2 } });
    expect(connector.oauth).toMatchObject({ audience: "orders", token_url: `${URL}?region=eu` });
    expect(warnings.filter((warning) => warning.includes("token request"))).toEqual([
      expect.stringMatching(/^resource/),
    ]);
  });

  test("keeps a secret variable secret wherever it is used", () => {
    const request = { method: "POST", url: `${URL}?a={{s}}`, body: { mode: "raw", raw: '{"b": "{{s}}"}' } };
    const variable = [{ key: "s", value: "canary-1", type: "secret" }];
    expect(importRequest(JSON.stringify({ item: [{ request }], variable })).connector).toMatchObject({
      url: URL,
      query: [{ name: "a", secret: true }],
      secrets: { b: "canary-1" },
    });
  });
});
