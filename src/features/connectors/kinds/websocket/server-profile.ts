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
  /** How many answers of each shape were one frame. `null` once any went on. */
  #loneFrames: Map<string, number> | null = new Map();

  get knowsGreeting(): boolean {
    return this.#connections >= OBSERVATIONS;
  }

  answersAtOnce(shape: string): boolean {
    return (this.#loneFrames?.get(shape) ?? 0) >= OBSERVATIONS && !this.marksEnds;
  }

  greeted(frames: number): void {
    this.#connections += 1;
    this.greetings = Math.max(this.greetings, frames);
  }

  /** `wasLast`: nothing came after the frame that looked whole. One answer that goes on outweighs any that did not. */
  confirmed(shape: string, wasLast: boolean): void {
    if (wasLast) this.#loneFrames?.set(shape, (this.#loneFrames.get(shape) ?? 0) + 1);
    else this.#loneFrames = null;
  }
}
