import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allowedOrigin } from "./allowed-origins.ts";
import { decodeFrames, encodeFrame } from "./frames.ts";

test("any frames in one message come back as they were", async () => {
  const frames = fc.array(fc.record({ call: fc.string({ unit: "binary" }), payload: fc.uint8Array() }));
  const property = fc.asyncProperty(frames, async (sent) => {
    const message = new Blob(sent.map(({ call, payload }) => encodeFrame(call, { type: "body" }, payload)));
    expect(decodeFrames(await message.arrayBuffer()).map(({ call, payload }) => ({ call, payload }))).toEqual(sent);
  });
  await fc.assert(property, { seed: 16 });
});

test.each([
  ["HTTPS://Bot.Internal:443/", "https://bot.internal"],
  ["ws://127.0.0.1:8080", "http://127.0.0.1:8080"],
  ["https://*.preview.internal", "https://*.preview.internal"],
])("%s is allowed as %s", (written, origin) => expect(allowedOrigin(written)).toBe(origin));

test.each(["*", "https://*", "https://*.com", "bot.internal", "https://bot.internal/chat", "http://me@bot.internal"])(
  "%s is no origin",
  (written) => expect(() => allowedOrigin(written)).toThrow(expect.objectContaining({ code: "invalid_origin" })),
);
