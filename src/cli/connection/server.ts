/** A Plumbline server as a command reaches it: over the network, in this process, or through another command. */
export interface Server {
  /** It changes if the store changes hands. */
  readonly url: string;
  /** Whether it serves the web app, and goes on with runs after this command has ended. */
  readonly standing: boolean;
  /** Rises whenever the store changes hands. A run must then be resumed. */
  readonly handovers: number;
  /** Called after a request went unanswered. */
  reconnect(): Promise<void>;
  close(): Promise<void>;
}

/** A server that runs whatever this command does. */
export function standingServer(url: string): Server {
  return { url, standing: true, handovers: 0, reconnect: async () => {}, close: async () => {} };
}
