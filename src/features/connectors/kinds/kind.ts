import type { Exchange } from "../../../core/contracts/answer.ts";
import type { ConnectorDefinition } from "../../../core/contracts/connector.ts";
import type { CallOutcome, ConnectorCall, FailedCall, Job } from "../calling/call.ts";
import type { ConnectorContext } from "../calling/context.ts";

/** A protocol. It parses the definition's templates once, for any number of sessions at a time. */
export type Kind = (
  context: ConnectorContext,
  definition: ConnectorDefinition,
) => SessionSource | Promise<SessionSource>;

export interface SessionSource {
  /** Before a conversation's first turn, which `call` is. A case without turns is a conversation of one. */
  open(call: ConnectorCall): Promise<Session | FailedCall>;
  /**
   * Takes a session up again on any Caller, from what its turns captured: `call.conversation.previous`, which is
   * stored. A kind whose sessions hold a connection leaves it out.
   */
  resume?(call: ConnectorCall): Session;
}

/** One conversation with the system. It leaves retries to the run, and returns every expected failure as a value. */
export interface Session {
  /** Takes a turn, in as many requests as that needs. */
  send(call: ConnectorCall): Promise<CallOutcome>;
  /** Asks after a turn that was `pending`. */
  poll?(call: ConnectorCall, job: Job): Promise<CallOutcome>;
  /** After the last turn, or one that failed. Left out if there is nothing to close: a failed turn is then retried alone. */
  close?(): Promise<void>;
  /** Set by the connector's `close` steps, once they are made. */
  closing?: Exchange[];
}
