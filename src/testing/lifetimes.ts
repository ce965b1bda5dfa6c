// Servers and mocks that stop by themselves. Await those for a file at its top level.
import { afterAll, beforeEach, onTestFinished } from "vitest";
import { type FakeJudge, type JudgeScript, startFakeJudge } from "./mocks/fake-judge.ts";
import { type Mock, type MockHandler, startMock } from "./mocks/mock-server.ts";
import { startTestServer, type TestServer, type TestServerOptions } from "./server/server.ts";

/** Each test starts with no requests and the usual `respond`, which it may replace. */
type Scriptable<Server, Handler> = Server & { respond: Handler };

export async function serverForFile(options?: TestServerOptions): Promise<TestServer> {
  const server = await startTestServer(options);
  afterAll(server.stop);
  return server;
}

export async function mockForFile(usual: MockHandler = answerOk): Promise<Scriptable<Mock, MockHandler>> {
  const started = await startMock((request, response) => mock.respond(request, response));
  const mock: Scriptable<Mock, MockHandler> = scriptable(started, usual);
  return mock;
}

export async function judgeForFile(usual: JudgeScript): Promise<Scriptable<FakeJudge, JudgeScript>> {
  const started = await startFakeJudge((request) => judge.respond(request));
  const judge: Scriptable<FakeJudge, JudgeScript> = scriptable(started, usual);
  return judge;
}

export async function mockForTest(handler: MockHandler = answerOk): Promise<Mock> {
  const mock = await startMock(handler);
  onTestFinished(mock.close);
  return mock;
}

function answerOk(): object {
  return { answer: "ok" };
}

function scriptable<Server extends Mock | FakeJudge, Handler>(
  server: Server,
  usual: Handler,
): Scriptable<Server, Handler> {
  const shared = { ...server, respond: usual };
  beforeEach(() => {
    shared.requests.length = 0;
    shared.respond = usual;
  });
  afterAll(server.close);
  return shared;
}
