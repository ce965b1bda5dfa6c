import { expect, test } from "vitest";
import * as z from "zod";
import { validate } from "./validate.ts";

const schema = z
  .strictObject({
    name: z.string().min(1),
    lanes: z.int().min(1).max(2_000),
    judge: z.union([z.string(), z.object({ model: z.string() })]),
    secret: z.boolean(),
    method: z.enum(["GET", "POST"]),
    type: z.enum(["contains", "regex", "length", "latency", "cost", "bias", "toxicity", "hybrid", "custom"]),
    headers: z.array(z.object({ name: z.string(), value: z.string() })),
  })
  .partial();

test.each([
  [{ name: 2024 }, "name: Give text: put it in quotes."],
  [{ name: "" }, "name: Give at least 1 character."],
  [{ lanes: "3" }, "lanes: Give a number, with no quotes or other words."],
  [{ lanes: 1.5 }, "lanes: Give a whole number."],
  [{ lanes: 2_001 }, "lanes: Give a number that is at most 2,000."],
  [{ judge: [] }, "judge: Give text, or keys with values."],
  [{ secret: "yes" }, "secret: Give true or false, with no quotes or other words."],
  [{ method: "FETCH" }, "method: Choose one of: GET, POST."],
  [{ type: "Contain" }, 'type: This is not a choice. Did you mean "contains"?'],
  [{ headers: { accept: "a" } }, "headers: Give a list, such as [{ name: …, value: … }]."],
  [{ headers: [{ name: "a" }] }, "headers[0].value: This is required."],
  [{ Lanse: 1 }, 'Unknown key "Lanse". Did you mean "lanes"?'],
])("%j is refused with its fix", (value, message) => {
  expect(() => validate(schema, value)).toThrow(message);
});
