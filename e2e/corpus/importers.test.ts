import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importRequest } from "../../src/core/importers/index.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";

// These files name real hosts. They are parsed, and nothing is sent.
const read = (...path) => readFileSync(corpusPath(...path), "utf8");
const secret = (name, value) => [{ name, value, secret: true }];

test.each(readdirSync(corpusPath("har")))("%s gives the request as it was recorded", (name) => {
  const [{ request }] = JSON.parse(read("har", name).trim()).log.entries;
  const { connector } = importRequest(read("har", name));
  const sent = request.headers.filter((header) => !/^(?::|host$|content-length$|accept-encoding$)/i.test(header.name));
  expect(connector).toMatchObject({ method: request.method, url: request.url, headers: sent });
  expect(connector.body).toBe(request.postData?.text || undefined);
});

test.each([
  ["api-key-header", { url: "http://mockbin.org/request/any", headers: secret("test", "test"), query: [] }],
  ["api-key-queryParams", { url: "http://mockbin.org/request/any", headers: [], query: secret("test", "test") }],
  ["basic-auth", { headers: secret("Authorization", `Basic ${btoa("basic-username:basic-password")}`) }],
  ["bearer-token", { headers: secret("Authorization", "Bearer bearer-token-value") }],
  ["complex-url", { url: "https://insomnia.rest?foo=bar", query: [] }],
  ["digest-auth", { url: "https://jigsaw.w3.org/HTTP/Digest/", headers: [] }],
])("the collection %s gives its URL and auth", (name, expected) => {
  const { connector, warnings } = importRequest(read("postman", `${name}.json`));
  expect(connector).toMatchObject({ method: "GET", ...expected });
  expect(warnings.some((warning) => warning.includes("digest"))).toBe(name === "digest-auth");
});
