// Servers and mocks that stop by themselves. Await those for a file at its top level.
import { join } from "node:path";
import { afterAll, beforeEach, inject, onTestFinished } from "vitest";
import { type FakeJudge, type JudgeScript, startFakeJudge } from "./mocks/fake-judge.ts";
import { type Mock, type MockHandler, startMock } from "./mocks/mock-server.ts";
import { startTestServer, type TestServer, type TestServerOptions } from "./server/server.ts";

/** Each test starts with no requests and the usual `respond`, which it may replace. */
type Scriptable<Server, Handler> = Server & { respond: Handler };

let shared: Promise<TestServer> | undefined;

/** The server of every file that this process runs, with open sign-up. Tests keep apart by making their own projects. */
export function sharedServer(): Promise<TestServer> {
  shared ??= startTestServer({ openSignup: true, dataDir: join(inject("stores"), String(process.pid)) });
  return shared;
}

/** For a file that needs other options, restarts its server, or reads its log or its store. */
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
  const scripted = { ...server, respond: usual };
  beforeEach(() => {
    scripted.requests.length = 0;
    scripted.respond = usual;
  });
  afterAll(server.close);
  return scripted;
}
