import type { Exchange } from "../../../core/contracts/answer.ts";
import type { Conversation } from "../../../core/contracts/connector-test.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import type { Session, SessionSource } from "../kinds/kind.ts";
import type { VariableOpener } from "../sealed-variables.ts";
import type { CallOutcome, ConnectorCall, Job } from "./call.ts";
import { unsentCall } from "./outcome.ts";

/**
 * How a turn leaves its session. `stateless`: there is nothing to close. `open`: the system keeps it. `connected`: this
 * object does. `closed`: the conversation can only start again.
 */
export type SessionState = "stateless" | "open" | "connected" | "closed";

export type TurnOutcome = CallOutcome & { session: SessionState };

interface Connection {
  session: Session;
  /** What the system knows the conversation by. It is new for each connection, even after a crash. */
  id: string;
  answered: number;
}

/** Opens, keeps and closes the sessions of one connector, whatever its kind. Tests, the Playground and runs all use it. */
export class Sessions {
  readonly #source: SessionSource;
  readonly #connections = new Map<string, Connection>();
  readonly #openVariables: VariableOpener;

  constructor(source: SessionSource, openVariables: VariableOpener = async (variables) => variables) {
    this.#source = source;
    this.#openVariables = openVariables;
  }

  /** Whether the connection that had the conversation so far is gone, so that it must start from its first turn. */
  isLost(conversation: Conversation, job: Job | null): boolean {
    if (this.#source.resume || !hasBegun(conversation, job)) return false;
    return this.#connections.get(conversation.id)?.answered !== conversation.messages.length / 2;
  }

  /** Sends a turn of a conversation that is not lost, or asks after its `job`. */
  async takeTurn(given: ConnectorCall, job: Job | null = null): Promise<TurnOutcome> {
    const turn = await this.#inClear(given).catch(failureOf);
    if ("code" in turn) return { ...unsentCall(turn), session: "closed" };
    const { id } = turn.conversation;
    const call = job ? { ...turn, conversation: { ...turn.conversation, previous: job.previous } } : turn;
    const begun = hasBegun(call.conversation, job);
    const session = begun ? this.#sessionOf(call) : await this.#open(call);
    if (!session) throw new Error("A conversation that was lost cannot go on.");
    if ("error" in session) return { ...session, session: "closed" };

    const connection = this.#connections.get(id);
    const sent = connection ? under(connection.id, call) : call;
    const outcome = await (job && session.poll ? session.poll(sent, job) : session.send(sent));
    if (!connection && !session.close) return { ...outcome, session: "stateless" };
    // A refusal leaves a session as it was, but before the first answer nothing is stored to find it again by.
    const isBroken = outcome.kind === "failed" || (connection && outcome.kind === "unavailable");
    if (isBroken || ("error" in outcome && !begun)) {
      await this.#close(id, session);
      return { ...outcome, session: "closed" };
    }
    if (connection && outcome.kind === "answered") connection.answered += 1;
    return { ...outcome, session: connection ? "connected" : "open" };
  }

  /** After the last turn. `call` holds what that turn captured. Gives the exchanges of any `close` steps. */
  async end(call: ConnectorCall): Promise<Exchange[]> {
    const session = this.#sessionOf(await this.#inClear(call));
    await this.#close(call.conversation.id, session);
    return session?.closing ?? [];
  }

  async disconnect(): Promise<void> {
    await Promise.all([...this.#connections].map(([id, { session }]) => this.#close(id, session)));
  }

  async #inClear(call: ConnectorCall): Promise<ConnectorCall> {
    return { ...call, variables: await this.#openVariables(call.variables) };
  }

  #sessionOf(call: ConnectorCall): Session | undefined {
    return this.#source.resume?.(call) ?? this.#connections.get(call.conversation.id)?.session;
  }

  async #open(call: ConnectorCall): ReturnType<SessionSource["open"]> {
    if (this.#source.resume) return this.#source.open(call);
    await this.end(call);
    const id = crypto.randomUUID();
    const session = await this.#source.open(under(id, call));
    if (!("error" in session)) this.#connections.set(call.conversation.id, { session, id, answered: 0 });
    return session;
  }

  /** An answer stands, however badly its session ends. */
  async #close(id: string, session: Session | undefined): Promise<void> {
    this.#connections.delete(id);
    await session?.close?.().catch(() => {});
  }
}

function hasBegun({ messages }: Conversation, job: Job | null): boolean {
  return messages.length > 0 || job !== null;
}

function under(id: string, call: ConnectorCall): ConnectorCall {
  const { conversation, idempotencyKey } = call;
  return {
    ...call,
    conversation: { ...conversation, id },
    idempotencyKey: idempotencyKey.replace(conversation.id, id),
  };
}
