import type { ConnectorDefinitionInput } from "../../core/contracts/connector.ts";

/** One turn, as the system under test received it. */
export interface HeardTurn {
  input: string;
  /** Whatever tells one conversation from another: an id, a context, a socket. */
  conversation: string;
  authorization: string | undefined;
}

/** `error` is the protocol's own way of failing for good, and `disconnect` ends the connection in mid-answer. */
export type Behaviour = { answer: string } | { error: string } | "disconnect" | "too_many_calls";

export interface StandInSystem {
  /** All that a connector of this kind needs to reach it. */
  connector: ConnectorDefinitionInput;
  close(): Promise<void>;
}

/** Starts a server of one protocol on loopback, which does with each turn as it is told. */
export type StartSystem = (behave: (turn: HeardTurn) => Behaviour | Promise<Behaviour>) => Promise<StandInSystem>;
