import { createScrubber, type Scrubber } from "../../../core/credentials/scrub.ts";

/** An error is never scored, so masking a short value there by chance changes no result. */
export const SHORTEST_IN_ERRORS = 4;
const MAX_TOKENS = 4;

/** The values that must not appear in anything that a session returns. */
export class Masks {
  /** Follows the tokens that the session learns. */
  readonly scrubber: Scrubber = { text: (text) => this.answers.text(text), json: (value) => this.answers.json(value) };
  private readonly secrets: string[];
  private tokens: string[] = [];
  /** How many calls use each of the values that steps gave. */
  private readonly held = new Map<string, number>();
  private answers: Scrubber;
  private errors: Scrubber | undefined;

  constructor(secrets: string[]) {
    this.secrets = secrets;
    this.answers = createScrubber(this.secrets);
  }

  /** Masks `values` too, for at least as long as `call` takes. */
  async during<Result>(values: string[], call: () => Promise<Result>): Promise<Result> {
    const count = (change: number): void => {
      for (const value of values) this.held.set(value, (this.held.get(value) ?? 0) + change);
    };
    const isNew = values.some((value) => !this.held.has(value));
    count(1);
    if (isNew) this.renew();
    return call().finally(() => count(-1));
  }

  learn(token: string): void {
    if (this.tokens.includes(token)) return;
    this.tokens = [token, ...this.tokens].slice(0, MAX_TOKENS);
    this.renew();
  }

  inError(text: string): string {
    this.errors ??= createScrubber(this.all(), SHORTEST_IN_ERRORS);
    return this.errors.text(text);
  }

  /** For one call, whose variables hold secrets of its own. */
  including(secrets: string[]): Masks {
    return new Masks([...this.all(), ...secrets]);
  }

  private all(): string[] {
    return [...this.secrets, ...this.tokens, ...this.held.keys()];
  }

  private renew(): void {
    for (const [value, calls] of this.held) if (calls === 0) this.held.delete(value);
    this.answers = createScrubber(this.all());
    this.errors = undefined;
  }
}
