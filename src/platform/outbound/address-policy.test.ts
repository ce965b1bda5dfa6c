import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRanges, refusalOf } from "./address-policy.ts";

// Nothing here opens a connection: the resolver is a stub, and the policy only classifies.
const check = (url, { allow = "", dns = ["8.8.8.8"] } = {}) =>
  refusalOf(new URL(url), { allowed: parseRanges(allow), resolve: async () => dns });

const EVERYTHING = "0.0.0.0/0,::/0";

test.each([
  "https://api.example.com/chat",
  "http://8.8.8.8:8080",
  "http://[2606:4700::1111]",
  "http://[::ffff:8.8.8.8]",
])("allows the public %s", async (url) => expect(await check(url)).toBeNull());

test.each(["file:///notes.txt", "ftp://example.com", "ws://example.com", "data:text/plain,a"])(
  "refuses the scheme of %s",
  async (url) => expect(await check(url, { allow: EVERYTHING })).toContain("Only http and https"),
);

test.each([
  ...["127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "127.0.0.1.", "①②⑦.0.0.1", "%31%32%37.0.0.1"],
  ...[
    "0",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "100.64.0.1",
    "198.18.0.1",
    "224.0.0.1",
    "255.255.255.255",
  ],
  ...[
    "[::]",
    "[::1]",
    "[::ffff:127.0.0.1]",
    "[::127.0.0.1]",
    "[64:ff9b::10.0.0.1]",
    "[2002:7f00:1::]",
    "[fd12::1]",
    "[fec0::1]",
  ],
  ...["localhost", "LOCALHOST.", "localhost..", "app.localhost", "example.com@10.0.0.1"],
  ...["database", "db.internal", "printer.local", "api.default.svc"],
])("refuses %s and says how to self-host", async (host) => {
  expect(await check(`http://${host}/`)).toContain("--allow-network");
});

test("refuses a name if any of its addresses is private, and names that address", async () => {
  const refusal = await check("https://bot.example.com", { dns: ["8.8.8.8", "10.0.0.7"] });
  expect(refusal).toMatch(/bot\.example\.com resolves to 10\.0\.0\.7.*--allow-network 10\.0\.0\.7\/32/);
});

test("an allowed range opens its own addresses and no others", async () => {
  const allow = "10.0.0.0/24, 127.0.0.1";
  expect(await check("http://10.0.0.9", { allow })).toBeNull();
  expect(await check("http://localhost:3000", { allow })).toBeNull();
  expect(await check("http://bot.internal", { allow, dns: ["10.0.0.9"] })).toBeNull();
  expect(await check("http://10.0.1.9", { allow })).toContain("10.0.1.9 is not a public address");
  expect(await check("http://bot.internal", { allow, dns: ["10.0.1.9"] })).toContain("10.0.1.9");
});

test.each(["169.254.0.1", "[fe80::1]", "[::ffff:169.254.0.1]"])("the link-local %s is never allowed", async (host) => {
  expect(await check(`http://${host}`, { allow: EVERYTHING })).toContain("link-local");
  const dns = [host.replace(/[[\]]/g, "")];
  expect(await check("http://bot.example.com", { allow: EVERYTHING, dns })).toContain("link-local");
});

test("every spelling of an IPv4 address gets the same answer", async () => {
  const first = fc.oneof(fc.constantFrom(10, 127, 169, 172, 192), fc.nat(255));
  const property = fc.asyncProperty(fc.tuple(first, fc.nat(255), fc.nat(255), fc.nat(255)), async (bytes) => {
    const plain = bytes.join(".");
    const spellings = [
      String(Buffer.from(bytes).readUInt32BE()),
      bytes.map((byte) => `0x${byte.toString(16)}`).join("."),
      bytes.map((byte) => `0${byte.toString(8)}`).join("."),
      `[::ffff:${plain}]`,
      `[64:ff9b::${plain}]`,
    ];
    const isAllowed = (await check(`http://${plain}`)) === null;
    for (const host of spellings) expect((await check(`http://${host}`)) === null).toBe(isAllowed);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});
