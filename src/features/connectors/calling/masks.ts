import { createScrubber, type Scrubber } from "../../../core/credentials/scrub.ts";

/** An error is never scored, so masking a short value there by chance changes no result. */
const SHORTEST_IN_ERRORS = 4;
const MAX_TOKENS = 4;

/** The values that must not appear in anything that a session returns. */
export class Masks {
  /** Follows the tokens that the session learns. */
  readonly scrubber: Scrubber = { text: (text) => this.answers.text(text), json: (value) => this.answers.json(value) };
  private readonly secrets: string[];
  private tokens: string[] = [];
  private answers: Scrubber;
  private errors: Scrubber | undefined;

  constructor(secrets: string[]) {
    this.secrets = secrets;
    this.answers = createScrubber(this.secrets);
  }

  learn(token: string): void {
    if (this.tokens.includes(token)) return;
    this.tokens = [token, ...this.tokens].slice(0, MAX_TOKENS);
    this.answers = createScrubber([...this.secrets, ...this.tokens]);
    this.errors = undefined;
  }

  inError(text: string): string {
    this.errors ??= createScrubber([...this.secrets, ...this.tokens], SHORTEST_IN_ERRORS);
    return this.errors.text(text);
  }

  /** For one call, whose secret headers took values from its variables. */
  including(secrets: string[]): Masks {
    return new Masks([...this.secrets, ...secrets]);
  }
}
