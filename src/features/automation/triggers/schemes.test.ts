import { afterEach, expect, test, vi } from "vitest";
import { SCHEMES } from "./schemes.ts";

afterEach(() => vi.useRealTimers());

test("GitHub's published example is accepted, and no other body", async () => {
  const headers = new Headers({
    "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
  });
  const check = (body: string) => SCHEMES.github.refusal("It's a Secret to Everybody", headers, Buffer.from(body));
  expect(await check("Hello, World!")).toBeNull();
  expect(await check("Hello, World?")).toContain("missing or wrong");
});

test.each([
  [299, null],
  [-299, null],
  [301, expect.stringContaining("too old")],
  [-301, expect.stringContaining("too new")],
])("the published Standard Webhooks example, %i s after it was signed", async (age, refusal) => {
  vi.setSystemTime((1614265330 + age) * 1000);
  const headers = new Headers({
    "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
    "webhook-timestamp": "1614265330",
    "webhook-signature": "v1,b2xkIGtleQ== v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
  });
  const secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
  expect(await SCHEMES.standard.refusal(secret, headers, Buffer.from('{"test": 2432232314}'))).toEqual(refusal);
});
