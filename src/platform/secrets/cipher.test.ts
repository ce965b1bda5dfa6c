import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { seal, unseal } from "./cipher.ts";

const key = randomBytes(32);
const place = { projectId: "prj_a", owner: "con_a", name: "token" };

test("a secret comes back whole, and is sealed differently each time", async () => {
  const [first, second] = await Promise.all([1, 2].map(() => seal(key, place, "clé 🔑")));
  expect(first.sealed).not.toBe(second.sealed);
  expect(await unseal([randomBytes(32), key], { ...place, ...first })).toBe("clé 🔑");
});

test.each([{ projectId: "prj_b" }, { owner: "con_b" }, { name: "other" }])(
  "a row copied to %o cannot be read",
  async (moved) => {
    const row = { ...place, ...(await seal(key, place, "value")), ...moved };
    await expect(unseal([key], row)).rejects.toMatchObject({ code: "secret_unreadable" });
  },
);

test("without its master key, the error names the secret and the fix", async () => {
  const row = { ...place, ...(await seal(key, place, "value")) };
  await expect(unseal([randomBytes(32)], row)).rejects.toThrow(/"token".*Type it again/);
});
