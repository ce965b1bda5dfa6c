const OBSERVATIONS = 3;

/**
 * What a server's earlier sockets have shown. The first few wait to see whether it greets, and whether more follows a
 * frame that looks like a whole answer; later ones need not.
 */
export class ServerProfile {
  /** How many frames it sends before it is asked anything. */
  greetings = 0;
  marksEnds = false;
  #connections = 0;
  #loneFrames = 0;

  get knowsGreeting(): boolean {
    return this.#connections >= OBSERVATIONS;
  }

  get answersAtOnce(): boolean {
    return this.#loneFrames >= OBSERVATIONS && !this.marksEnds;
  }

  greeted(frames: number): void {
    this.#connections += 1;
    this.greetings = Math.max(this.greetings, frames);
  }

  /** `wasLast`: nothing came after the frame that looked whole. One answer that goes on outweighs any that did not. */
  confirmed(wasLast: boolean): void {
    this.#loneFrames = wasLast ? this.#loneFrames + 1 : Number.NEGATIVE_INFINITY;
  }
}
