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
