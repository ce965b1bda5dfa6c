import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { connectorDefinitionSchema } from "../contracts/connector.ts";
import { AppError } from "../errors.ts";
import { importRequest, listRequests } from "./index.ts";

const URL = "https://bot.test/chat";
const connectorOf = (command) => importRequest(command).connector;
const warningsOf = (command) => importRequest(command).warnings.join("\n");
const headersOf = (command) => Object.fromEntries(connectorOf(command).headers.map(({ name, value }) => [name, value]));
const raw = String.raw;

describe("a cURL command", () => {
  test("with data is a POST, and keeps an apostrophe", () => {
    expect(connectorOf(raw`curl ${URL} -d '{"q":"Where'\''s gate 4?"}'`)).toEqual({
      method: "POST",
      url: URL,
      headers: [],
      query: [],
      body: `{"q":"Where's gate 4?"}`,
    });
  });

  test("keeps a content type with parameters", () => {
    const command = `curl ${URL} -H 'content-type: application/vnd.shop+json; v=3' -d '{"q":"hi"}'`;
    expect(headersOf(command)).toEqual({ "content-type": "application/vnd.shop+json; v=3" });
  });

  test("reads headers with colons, with no space and with no value", () => {
    const command = `curl ${URL} -H 'X-Route: zone: west' -H 'X-Tier:gold' -H 'X-Blank;' -H 'Accept:'`;
    expect(headersOf(command)).toEqual({ "X-Route": "zone: west", "X-Tier": "gold", "X-Blank": "" });
  });

  test("joins data as it is, and keeps a whole cookie as a secret", () => {
    const command = `curl ${URL} -d 'blob=YWI=&f=x=y' -d 'n=2' -b 'pref="tone=dry"; sid=YQ=='`;
    expect(connectorOf(command)).toMatchObject({
      body: "blob=YWI=&f=x=y&n=2",
      headers: [
        { name: "Cookie", value: 'pref="tone=dry"; sid=YQ==', secret: true },
        { name: "Content-Type", value: "application/x-www-form-urlencoded", secret: false },
      ],
    });
    expect(warningsOf(command)).toContain("cookie");
  });

  test("keeps form fields, and asks for a column for each file", () => {
    const command = raw`curl ${URL} --form 'meta="{\"k\":1}"' -F 'docs[]=@a.pdf' -F 'docs[]=@"b.pdf"' -F 'n=a;b;type=text/plain' --form-string 'at=@home'`;
    expect(connectorOf(command).form).toEqual({
      text: [
        { name: "meta", value: '{"k":1}' },
        { name: "n", value: "a;b" },
        { name: "at", value: "@home" },
      ],
      files: [{ name: "docs[]", column: "docs" }],
    });
    expect(warningsOf(command)).toContain("file column named docs");
  });

  test("from a browser has its recorded form taken apart", () => {
    const part = (head, value) => raw`--B\r\nContent-Disposition: form-data; ${head}\r\n\r\n${value}\r\n`;
    const body = part('name="q"', raw`two\r\nlines`) + part('name="doc"; filename="a.pdf"', "");
    const connector = connectorOf(
      `curl ${URL} -H 'content-type: multipart/form-data; boundary=B' --data-raw $'${body}--B--'`,
    );
    expect(connector).toEqual({
      method: "POST",
      url: URL,
      headers: [],
      query: [],
      form: { text: [{ name: "q", value: "two\r\nlines" }], files: [{ name: "doc", column: "doc" }] },
    });
  });

  const json = raw`{"q":"Say \"hi\"\n & 50%off"}`;
  test.each([
    ["bash", `curl '${URL}' \\\n  -H 'x-a: 1' \\\n  --data-raw '${json}' \\\n  --compressed`],
    ["ANSI-C quotes", raw`curl '${URL}' -H 'x-a: 1' --data-raw $'{"q":"Say \\"hi\\"\\n \u0026 50%off"}'`],
    [
      "Chrome's cmd",
      `curl ^"${URL}^" ^\r\n  -H ^"x-a: 1^" ^\r\n  ${raw`--data-raw ^"^{^\^"q^\^":^\^"Say ^\^\^\^"hi^\^\^\^"^\^\n ^& 50^%^off^\^"^}^"`}`,
    ],
    ["typed cmd", `curl.exe "${URL}" ^\n -H "x-a: 1" ^\n ${raw`-d "{\"q\":\"Say \\\"hi\\\"\n & 50%off\"}"`}`],
    ["PowerShell", `curl.exe '${URL}' \`\n  -H 'x-a: 1' \`\n  -d '${json}'`],
    ["PowerShell's double quotes", `curl.exe ${URL} -H "x-a: 1" -d "${json.replaceAll('"', '`"')}"`],
    ["Windows PowerShell", raw`curl.exe ${URL} -H "x-a: 1" -d '{\"q\":\"Say \\\"hi\\\"\n & 50%off\"}'`],
    [
      "documentation",
      `\`\`\`bash\n# Ask\n$ curl -sS -XPOST --url=${URL} \\ \r\n -H"x-a: 1" \\\r\n -d '${json}' | jq .\n\`\`\``,
    ],
    ["one line with its backslashes", `curl ${URL} \\ -H 'x-a: 1' \\   -d '${json}'`],
    ["lines without backslashes", `curl ${URL}\n -H 'x-a: 1'\n -d '${json}'`],
    ["a here-document", `curl ${URL} -H 'x-a: 1' -d @- <<'EOF'\n${json}\nEOF`],
    ["a pipe", `echo '${json}' | curl ${URL} -H 'x-a: 1' --data-binary @-`],
    ["a script", `export HOST=bot.test\nA=1\nreply=$(curl "https://$HOST/chat" -H "x-a: \${A}" -d '${json}')`],
  ])("written as %s gives the same request", (_, command) => {
    const headers = [{ name: "x-a", value: "1", secret: false }];
    expect(connectorOf(command)).toEqual({ method: "POST", url: URL, headers, query: [], body: json });
  });

  test("for PowerShell doubles its apostrophes, and names variables in its own way", () => {
    const connector = connectorOf(`curl.exe ${URL} \`\n -H "Authorization: Bearer $env:KEY" -d '{"q":"it''s $5"}'`);
    expect(connector).toMatchObject({ headers: [{ value: "Bearer ${KEY}" }], body: `{"q":"it's $5"}` });
    expect(connectorOf(`curl ${URL} -d '{"q":"What is $env:PATH?","a":"'"b"'"}'`).body).toContain('PATH?","a":"b"');
  });

  test("from Firefox keeps its accents, whether it spells them as characters or as bytes", () => {
    for (const word of [raw`caf\xe9`, raw`caf\xc3\xa9`]) {
      expect(connectorOf(raw`curl ${URL} --data-raw $'{"q":"${word}\041 \\\\x"}'`).body).toBe(
        raw`{"q":"caf${"é"}! \\x"}`,
      );
    }
  });

  test("from a manual has its blanks pointed out", () => {
    expect(() => importRequest(`curl ${URL}/<bot-id>/ask -d q=hi`)).toThrow("the blank <bot-id>");
    expect(warningsOf(`!curl ${URL} -H "Authorization: Bearer %API_KEY%"`)).toContain("%API_KEY% is a variable");
  });

  test("may double its quotes for cmd, or have curly ones", () => {
    expect(connectorOf(`curl "${URL}" --data-raw "{""q"":""hi"",""e"":""""}"`).body).toBe('{"q":"hi","e":""}');
    expect(connectorOf(`curl ${URL} –data ‘{“q”: “it’s”}’`).body).toBe('{"q": "it’s"}');
    expect(connectorOf(`curl ${URL} -d '{"re":"a ^"}'`).body).toBe('{"re":"a ^"}');
  });

  test("may have no-break spaces between its words, and curly quotes around only some", () => {
    const clean = importRequest(`curl ${URL} -H "X-Tier: gold" -d '{"q":"It’s\u00A0“fine”"}'`);
    expect(importRequest(`curl\u00A0${URL}\u00A0-H “X-Tier: gold” -d\u00A0‘{"q":"It’s\u00A0“fine”"}’`)).toEqual(clean);
    expect(clean.connector.body).toBe('{"q":"It’s\u00A0“fine”"}');
  });

  test("moves data to the URL with -G, encoded if asked", () => {
    const connector = connectorOf(`curl -G '${URL}?a=1' --data-urlencode 'q=salt & pepper' -d n=2`);
    expect(connector).toMatchObject({ method: "GET", url: `${URL}?a=1&q=salt%20%26%20pepper&n=2` });
    expect(connector).not.toHaveProperty("body");
  });

  test("with no data sends no default body", () => {
    expect(connectorOf(`curl -X post ${URL} -m 30 --retry 2`)).toMatchObject({
      body: "",
      timeout_seconds: 30,
      max_retries: 2,
    });
  });

  test("has every credential marked, wherever it stood", () => {
    const { url, headers, query, body, secrets } = connectorOf(
      `curl 'https://ann:p%40ss@bot.test/chat?key=k-123&max_tokens=50' -H 'X-Api-Key: k' -H 'Ocp-Apim-Subscription-Key: k' --json '{"api_key":"k-9","q":"hi"}'`,
    );
    expect(url).toBe(`${URL}?max_tokens=50`);
    expect(query).toEqual([{ name: "key", value: "k-123", secret: true }]);
    expect(headers.filter(({ secret }) => secret).map(({ value }) => value)).toEqual([
      "k",
      "k",
      `Basic ${btoa("ann:p@ss")}`,
    ]);
    expect([body, secrets]).toEqual(['{"api_key":"{{secret.api_key}}","q":"hi"}', { api_key: "k-9" }]);
  });

  test.each([
    ["-k", "--insecure"],
    ["-L", "redirects"],
    ["--made-up 5", "--made-up"],
    ["-d @body.json", "body.json"],
    ["--digest -u a:b", "--digest"],
    ['-H "Authorization: Bearer $KEY"', "${KEY}"],
    ['-H "X-Day: $(date)"', "$(date)"],
    ["-H 'Host: x' -H 'Idempotency-Key: 1'", "Host, Idempotency-Key"],
    ["-X GET -d x=1", "body is left out"],
    [`-d '{"q":}'`, "not valid JSON"],
    [`-d '{"model":"m","q":"Is it open?"}'`, 'Replace "Is it open?" (body q) with {{input}}'],
  ])("warns of %s", (options, warning) => {
    expect(warningsOf(`curl ${options} ${URL}`)).toContain(warning);
    expect(connectorOf(`curl ${options} ${URL}`).url).toBe(URL);
  });

  test.each([
    [`curl ${URL} -d '{"q":"it's"}'`, "Line 1"],
    [`curl ${URL}?a=1&b=2 -d x`, "Put the URL or the data in quotes"],
    [`curl ${URL} -H`, "--header has no value"],
    ["curl -s", "no URL"],
    ["curl ftp://bot.test", "not ftp"],
    [`Invoke-WebRequest -Uri "${URL}"`, "Copy as cURL"],
    ["", "empty"],
    ["Hello", "not a cURL command"],
  ])("%s is refused with the cause", (command, cause) => {
    expect(() => importRequest(command)).toThrow(cause);
  });

  test("among several can be chosen by number", () => {
    const commands = `curl '${URL}/logo.png' ;\ncurl '${URL}/log' -d '{"event":"view"}' ;\ncurl '${URL}' -d '{"message":"hi"}'`;
    expect(listRequests(commands)).toMatchObject({ source: "curl", suggested: 3, requests: { length: 3 } });
    expect(warningsOf(commands)).toContain("Request 3 of 3");
    expect(importRequest(commands, { request: 1 }).connector.method).toBe("GET");
    expect(() => importRequest(commands, { request: 4 })).toThrow(`2. POST ${URL}/log`);
  });
});

describe("for any text", () => {
  const body = fc
    .string({ unit: fc.constantFrom(..."a \n'\"\\$`^%&{}!#é😀"), minLength: 1 })
    .map((text) => `x${text}x`);

  test("a body survives quoting for bash and for cmd", async () => {
    const forBash = (text) => `'${text.replaceAll("'", raw`'\''`)}'`;
    const forCmd = (text) =>
      `^"${text
        .replace(/[\\"]/g, "\\$&")
        .replace(/[^\w\s'`]/gu, "^$&")
        .replaceAll("\n", "^\n\n")}^"`;
    const property = fc.property(body, (text) => {
      expect(connectorOf(`curl ${URL} --data-raw ${forBash(text)}`).body).toBe(text);
      expect(connectorOf(`curl ^"${URL}^" --data-raw ${forCmd(text)}`).body).toBe(text);
    });
    await fc.assert(property, { seed: 11, numRuns: 1500 });
  });

  test("the outcome is a connector or a coded error", async () => {
    const pieces = [
      URL,
      ...'-d -H -F -u -G -X -b --json -- - @ = : ; & | \' " \\ $ $( ) ${ } ^ ^" << < { [ {{ a \n ` %'.split(" "),
      " ",
      " ",
    ];
    const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 25 }), (text) => {
      try {
        const { connector, warnings } = importRequest(`curl ${text}`);
        const isValid = connectorDefinitionSchema.safeParse(connector).success;
        expect(isValid || warnings.some((warning) => warning.startsWith("Correct this"))).toBe(true);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
      }
    });
    await fc.assert(property, { seed: 12, numRuns: 3000 });
  });

  test.each([
    "$(",
    "(",
    "{ ",
    '"$(',
    "${a:-",
    "^",
    "\\",
    " ",
    "{",
    "[",
    "`",
    "a=$a$a;",
    "curl a;",
    "-d a ",
    " -d ‘",
    " -d “a",
  ])("a long run of %j ends in a connector or a coded error", (piece) => {
    const outcome = (() => {
      try {
        return importRequest(`a=x; curl ${URL} ${piece.repeat(10_000)} x`).connector.url;
      } catch (error) {
        return error instanceof AppError ? URL : error;
      }
    })();
    expect(outcome).toBeTypeOf("string");
  });
});
