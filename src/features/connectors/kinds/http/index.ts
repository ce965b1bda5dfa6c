import type { Kind, Session } from "../kind.ts";
import { compileHttp } from "./compile.ts";
import { poll } from "./poll.ts";
import { send } from "./send.ts";

/** Each turn is a request that carries all it needs, so there is nothing to open or close. */
export const http: Kind = (context, definition) => {
  const connector = compileHttp(context, definition);
  const session: Session = { send: (call) => send(connector, call), poll: (call, job) => poll(connector, call, job) };
  return { open: async () => session, resume: () => session };
};
