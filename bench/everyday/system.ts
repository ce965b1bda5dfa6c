import { startMock } from "../../src/testing/mocks/mock-server.ts";

const ANSWER = "Unused items can be returned within 30 days of delivery, and the label costs 4.90 euros. ".repeat(4);

/** Answers at once. A job, which `/jobs` starts, is done when it is asked about for the second time. */
export async function startSystem(): Promise<{ url: string; close(): Promise<void> }> {
  const asked = new Set<string>();
  let jobs = 0;
  const mock = await startMock(({ url }) => {
    // It would keep every document that it is sent.
    mock.requests.length = 0;
    if (url === "/jobs") return Response.json({ id: jobs++ });
    if (!url.startsWith("/jobs/") || asked.delete(url)) return Response.json({ status: "done", answer: ANSWER });
    asked.add(url);
    return Response.json({ status: "running" });
  });
  return mock;
}
