import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createScrubber } from "./scrub.ts";

const ENCODERS = [
  (text) => JSON.stringify(text).slice(1, -1),
  (text) => text.replace(/[^\w ]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  encodeURIComponent,
  (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
];

test("a secret is masked under up to three layers of escaping, and the text around it is kept", async () => {
  const middle = fc.string({ unit: fc.constantFrom(...'a "\\/+&<=%é😀\n'), minLength: 1 });
  const layers = fc.array(fc.constantFrom(...ENCODERS), { maxLength: 3 });
  const property = fc.property(middle, layers, (characters, encoders) => {
    const encode = (text) => encoders.reduce((encoded, encoder) => encoder(encoded), text);
    const secret = `first${characters}last`;
    const [before, after] = [encode('"é": '), encode(" & more")];
    expect(createScrubber([secret]).text(before + encode(secret) + after)).toBe(`${before}[secret]${after}`);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a token is masked without its scheme, and a short value is left alone", () => {
  const { text } = createScrubber(["Bearer abcd1234", "yes"]);
  expect(text("yes, abcd1234 and Bearer abcd1234")).toBe("yes, [secret] and [secret]");
});

test("keys and numbers of a JSON value are masked too", () => {
  expect(createScrubber(["12345678"]).json({ 12345678: [12345678, 1234] })).toEqual({ "[secret]": ["[secret]", 1234] });
});

test("a secret is masked in base64 of either alphabet, wherever it starts, and nothing of it can be decoded", async () => {
  const around = fc.string({ unit: fc.constantFrom(..."ab ?>~é"), maxLength: 90 });
  const secrets = fc.string({ unit: fc.constantFrom(..."xyz?>~/é"), minLength: 8, maxLength: 70 });
  const spellings = fc.constantFrom(
    (bytes) => bytes.toString("base64"),
    (bytes) => bytes.toString("base64url"),
    (bytes) => encodeURIComponent(bytes.toString("base64")),
    (bytes) => JSON.stringify(bytes.toString("base64").replace(/.{76}/g, "$&\r\n")).slice(1, -1),
  );
  const property = fc.property(around, secrets, around, spellings, (before, middle, after, spell) => {
    const secret = `S${middle}T`;
    const masked = createScrubber([secret]).text(spell(Buffer.from(before + secret + after)));
    const [kept, rest] = decodeURIComponent(masked).replaceAll("\\r\\n", "").split("[secret]");
    expect(kept.length * 6).toBeLessThanOrEqual(Buffer.byteLength(before) * 8);
    expect(rest.replaceAll("=", "").length * 6).toBeLessThan(Buffer.byteLength(after) * 8 + 6);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test("base64 of a secret alone goes whole, and other base64 stays", () => {
  const { text } = createScrubber(["Bearer canary-1234", "lang=en; sid=abc12345"]);
  expect(text(`a ${btoa("canary-1234")} b ${btoa("abc12345")}`)).toBe("a [secret] b [secret]");
  expect(text(btoa("canary-9999 lang=en"))).toBe(btoa("canary-9999 lang=en"));
});
