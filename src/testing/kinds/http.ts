import { startMock } from "../mocks/mock-server.ts";
import type { StartSystem } from "./system.ts";

export const startHttpSystem: StartSystem = async (behave) => {
  const { url, close } = await startMock(async (request, response) => {
    const behaviour = await behave({ ...request.json(), authorization: request.headers.authorization });
    if (behaviour === "too_many_calls") return new Response(null, { status: 429, headers: { "retry-after": "0" } });
    if (behaviour !== "disconnect") return Response.json(behaviour, { status: "error" in behaviour ? 400 : 200 });
    response.write('{"answer": "ok, in', () => response.destroy());
    return response;
  });
  const body = '{"input": "{{input}}", "conversation": "{{conversation.id}}"}';
  return { connector: { kind: "http", url, body, response: { actual_output: "answer" } }, close };
};
