import { expect, test } from "vitest";
import { importRequest, questionCandidates } from "../index.ts";

const BASE = "https://bot.test";
const TOKEN = "tok_4f9a8b7c6d5e";
const THREAD = "th_91a2b3c4";
const pairs = (headers = {}) => Object.entries(headers).map(([name, value]) => ({ name, value }));
const text = (body) => (typeof body === "string" ? body : JSON.stringify(body));

function entry(line, { body, headers, reply = {}, sets, status = 200 } = {}) {
  const [method, path] = line.split(" ");
  const mimeType = typeof body === "string" ? "application/x-www-form-urlencoded" : "application/json";
  return {
    request: {
      method,
      url: path.startsWith("/") ? BASE + path : path,
      headers: pairs(headers),
      postData: body && { mimeType, text: text(body) },
    },
    response: { status, headers: pairs(sets), content: { mimeType: "application/json", text: text(reply) } },
  };
}

function imported(...entries) {
  const { connector, warnings } = importRequest(JSON.stringify({ log: { entries } }));
  expect(warnings.join()).not.toContain("Correct this");
  return questionCandidates(connector)[0].connector;
}

const bearer = { Authorization: `Bearer ${TOKEN}` };
const question = "Where is my order?";

test("a recorded chat becomes login, open and close, wired from each reply to the next request", () => {
  const connector = imported(
    entry("GET /config", { reply: { model_id: "gpt-4o-mini" } }),
    entry("POST /login", { body: { email: "a@b.test", password: "hunter22" }, reply: { data: { token: TOKEN } } }),
    entry("GET /threads", { headers: bearer, reply: [{ id: "th_00000001" }] }),
    entry("POST /threads", { headers: bearer, body: { title: question }, reply: { id: THREAD } }),
    entry(`POST /threads/${THREAD}/messages`, { headers: bearer, body: { text: question, model_id: "gpt-4o-mini" } }),
    entry(`POST /threads/${THREAD}/messages`, { headers: bearer, body: { text: "And then?" } }),
    entry(`DELETE /threads/${THREAD}`, { headers: bearer }),
  );
  expect(connector).toMatchObject({
    url: `${BASE}/threads/{{open.id}}/messages`,
    headers: [{ name: "Authorization", value: "Bearer {{login.data.token}}", secret: false }, { name: "Content-Type" }],
    body: '{"text":"{{input}}","model_id":"gpt-4o-mini"}',
    login: { url: `${BASE}/login`, body: '{"email":"a@b.test","password":"{{secret.password}}"}' },
    open: { url: `${BASE}/threads`, body: '{"title":"{{input}}"}', headers: [{ name: "Content-Type" }] },
    close: { method: "DELETE", url: `${BASE}/threads/{{open.id}}` },
    secrets: { password: "hunter22" },
  });
  expect(JSON.stringify(connector)).not.toMatch(new RegExp(`${TOKEN}|${THREAD}`));
});

test("a form's token and its cookies are wired, and a numeric id stays a number", () => {
  const cookie = { Cookie: "theme=dark; sid=s3cr3t-session-2" };
  const connector = imported(
    entry("GET /login", { reply: '<input type="hidden" name="csrf_token" value="c5rf-0a1b2c3d">' }),
    entry("POST /login", {
      body: "user=ada&password=hunter22&csrf_token=c5rf-0a1b2c3d",
      status: 302,
      sets: { "Set-Cookie": "sid=s3cr3t-session-2; HttpOnly" },
    }),
    entry("POST /chats", { headers: cookie, reply: { chat: { id: 42 } } }),
    entry("POST /ask", { headers: cookie, body: { chat_id: 42, user_id: 42, message: question } }),
  );
  expect(connector).toMatchObject({
    body: '{"chat_id":"{{open.chat.id}}","user_id":42,"message":"{{input}}"}',
    headers: [{ name: "Cookie", value: "theme=dark" }, { name: "Content-Type" }],
    login: [{ method: "GET" }, { body: expect.stringContaining("csrf_token={{login[0].re:name=.csrf_token.") }],
  });
});

test("a token that one conversation is given belongs to open, and an id that the client made is fresh", () => {
  const connector = imported(
    entry("POST /start", {
      body: { chat_id: "c-123456" },
      reply: { conversation_id: THREAD, token: TOKEN, chat_id: "c-123456" },
    }),
    entry("POST /ask", { headers: bearer, body: { conversation_id: THREAD, chat_id: "c-123456", message: question } }),
  );
  expect(connector.login).toBeUndefined();
  expect(connector.open.body).toBe('{"chat_id":"{{conversation.id}}"}');
  expect(connector.headers[0].value).toBe("Bearer {{open.token}}");
  expect(JSON.parse(connector.body)).toMatchObject({
    conversation_id: "{{open.conversation_id}}",
    chat_id: "{{conversation.id}}",
  });
});

const signIn = entry("POST /login", { body: { user: "ada", password: "hunter22" }, reply: { token: TOKEN } });

test.each([
  [entry("GET /session", { reply: { session_id: THREAD } }), "session_id", "{{open.session_id}}"],
  [entry("GET /chats/new", { reply: { id: THREAD } }), "chat_id", "{{open.id}}"],
  [entry("POST /chats", { reply: THREAD }), "chat_id", "{{open.$}}"],
])("an id that comes from a GET or as plain text is new for each result (%#)", (opening, key, placeholder) => {
  const connector = imported(opening, entry("POST /ask", { body: { [key]: THREAD, message: question } }));
  expect(JSON.parse(connector.body)[key]).toBe(placeholder);
});

test("the question is found in an address, and not among analytics", () => {
  const connector = imported(
    signIn,
    entry("POST https://api.mixpanel.com/track", { body: { text: question } }),
    entry(`GET /stream?q=${encodeURIComponent(question)}`, { headers: bearer }),
  );
  expect(connector).toMatchObject({ url: `${BASE}/stream?q={{input}}`, login: { url: `${BASE}/login` } });
});

test("a recorded socket gives its opening frame and its question", () => {
  const sent = [{ type: "auth", token: TOKEN }, { type: "ping" }, { message: question }, { message: "And then?" }];
  const headers = { Upgrade: "websocket", "Sec-WebSocket-Key": "dGhlIHNhbXBsZQ==" };
  const connector = imported(signIn, {
    ...entry("GET wss://bot.test/chat", { headers, status: 101 }),
    _webSocketMessages: sent.map((frame) => ({ type: "send", opcode: 1, data: text(frame) })),
  });
  expect(connector).toMatchObject({
    url: "wss://bot.test/chat",
    headers: [],
    body: '{"message":"{{input}}"}',
    websocket: { opening: '{"type":"auth","token":"{{login.token}}"}' },
  });
});
