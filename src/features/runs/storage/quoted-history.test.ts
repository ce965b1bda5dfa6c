import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withHistory, withoutHistory } from "./quoted-history.ts";

const messagesOf = (texts) => texts.map((content) => ({ role: "user", content }));

test("an exchange comes back exactly, whatever it quotes of the conversation, and however", async () => {
  const texts = fc.array(fc.string({ unit: "binary", maxLength: 80, size: "max" }));
  const parts = fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.string()));
  const property = fc.property(texts, texts, parts, parts, (said, later, inRequest, inResponse) => {
    const [request, response] = [inRequest, inResponse].map((quoted) => ({
      body: quoted
        .map(([n, asJson, glue]) => (asJson ? JSON.stringify : String)(said[n % said.length] ?? "") + glue)
        .join(""),
    }));
    const stored = JSON.parse(JSON.stringify(withoutHistory({ request, response }, messagesOf(said))));
    expect(withHistory(stored, messagesOf([...said, ...later]))).toEqual({ request, response });
  });
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test("a request that carries the conversation keeps none of it", () => {
  const history = messagesOf(Array.from({ length: 50 }, (_, turn) => `"${turn}"\n`.repeat(400)));
  const exchange = { request: { body: JSON.stringify({ history }) }, response: null };

  expect(JSON.stringify(withoutHistory(exchange, history)).length).toBeLessThan(50 * 60);
});
