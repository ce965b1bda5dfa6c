import { expect, onTestFinished, test, vi } from "vitest";
import { onLiveConnection, originOf } from "./origins.ts";

const reset = () => Promise.reject(new Error("Network connection lost."));
const reply = async () => new Response("ok");

async function withTenConnections(address: string) {
  const origin = originOf(new URL(address));
  for (let made = 0; made < 10; made += 1) await onLiveConnection(origin, reply);
  return origin;
}

function duringWait(others: () => Promise<unknown>) {
  vi.stubGlobal("scheduler", { wait: others });
  onTestFinished(() => void vi.unstubAllGlobals());
}

test("the first request to meet many dead connections is not blamed for them", async () => {
  const origin = await withTenConnections("https://dead.example");
  let dead = 6;
  const send = () => (dead-- > 0 ? reset() : reply());
  duringWait(() => onLiveConnection(origin, send));

  expect((await onLiveConnection(origin, send)).status).toBe(200);
});

test("a request that alone is reset is sent four times, while the others are answered", async () => {
  const origin = await withTenConnections("https://live.example");
  const send = vi.fn(reset);
  duringWait(() => onLiveConnection(origin, reply));

  await expect(onLiveConnection(origin, send)).rejects.toThrow("Network connection lost");
  expect(send).toHaveBeenCalledTimes(4);
});
