import { createHmac, randomUUID } from "node:crypto";
import { type Memory, type Release, reply } from "./assistant.ts";
import { refuse, remember } from "./serving.ts";

export const THREAD_ROUTES = ["POST /login", "POST /threads", "POST /threads/{id}", "DELETE /threads/{id}"];

const PASSWORD = "demo-password";
const SIGNING_KEY = "demo-signing-key";

/** The assistant behind a sign-in. Each request is signed, and each chat is a thread. */
export function createThreads(): (route: string, request: Request, release: Release) => Promise<Response> {
  const token = randomUUID();
  const threads = new Map<string, Memory>();
  return async (route, request, release) => {
    const body = await request.text();
    if (request.headers.get("x-signature") !== createHmac("sha256", SIGNING_KEY).update(body).digest("hex")) {
      return refuse(403, `Send the body's HMAC-SHA256 under the key ${SIGNING_KEY} as X-Signature, in hex.`);
    }
    const fields = await new Response(body).json().catch(() => null);
    const { password, message } = (fields ?? {}) as { password?: string; message?: string };
    if (route === "POST /login") {
      return password === PASSWORD ? Response.json({ token }) : refuse(401, `The password is ${PASSWORD}.`);
    }
    if (request.headers.get("authorization") !== `Bearer ${token}`) return refuse(401, "Sign in at /login.");
    if (route === "POST /threads") {
      const id = randomUUID();
      remember(threads, id, {});
      return Response.json({ id }, { status: 201 });
    }
    const id = route.split("/")[2] ?? "";
    const memory = threads.get(id);
    if (!memory) return refuse(404, "There is no such thread.");
    if (request.method === "DELETE") return Response.json({ deleted: threads.delete(id) });
    if (typeof message !== "string") return refuse(400, 'Send JSON such as {"message": "Hello"}.');
    return Response.json(reply(release, message, memory));
  };
}
