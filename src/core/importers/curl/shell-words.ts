import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { invalid, tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import { shortened } from "../../text.ts";

export interface CurlCall {
  /** Without the program's name. */
  words: string[];
  /** What `@-` reads. */
  input?: string;
}

/** The parser reads the text again for each level of `$(…)`. */
const MOST_SUBSTITUTIONS = 20;

export const CURL_PROGRAM = /(?:^|[\\/])curl(?:\.exe)?$/i;

/** Each cURL call of a shell script. Nothing is run, and only variables that the script itself sets get a value. */
export function shellCalls(script: string, warnings: string[]): CurlCall[] {
  if (script.replace(/'[^']*'/g, "").split("$(").length > MOST_SUBSTITUTIONS) {
    throw tooLarge("import_too_large", "The script runs too many other commands. Paste the cURL command alone.");
  }
  const parsed = parse(script);
  const [error] = parsed.errors ?? [];
  if (error) {
    const line = script.slice(0, error.pos).split("\n").length;
    const fix = "Copy the whole command again; inside single quotes, an apostrophe is written '\\''.";
    throw invalid("invalid_import", `Line ${line} of the command cannot be read (${error.message}). ${fix}`);
  }
  const expander = new Expander(warnings);
  const calls: CurlCall[] = [];
  let echoed: string | undefined;
  for (const command of commandsIn(parsed)) {
    const name = command.name?.value.trim() ?? "";
    const last = calls.at(-1);
    const isCurl = CURL_PROGRAM.test(name);
    if (last && !isCurl && script[command.pos - 1] === "&" && script[command.pos - 2] !== "&") {
      throw invalid("invalid_import", "The shell ends the command at the & in it. Put the URL or the data in quotes.");
    }
    if (isCurl) {
      assertNoBlank(command, script);
      calls.push({ words: expander.argumentsOf(command), input: expander.inputOf(command) ?? echoed });
    } else if (last && name.startsWith("-")) {
      // The backslash at the end of the line before was lost.
      last.words.push(name, ...expander.argumentsOf(command));
    } else {
      expander.assign(command);
    }
    echoed =
      name === "echo" ? expander.argumentsOf(command).at(-1) : name === "cat" ? expander.inputOf(command) : undefined;
  }
  return calls;
}

/** Manuals write `<bot-id>` for a blank to fill in, and a shell ends the URL there. */
function assertNoBlank({ redirects }: Command, script: string): void {
  for (const { pos } of redirects) {
    const blank = /^<[\w -]+>/.exec(script.slice(pos, pos + 80))?.[0];
    if (blank) throw invalid("invalid_import", `The command still has the blank ${blank}. Put its value there.`);
  }
}

/** Firefox writes é as `\xe9`, which as a byte is no UTF-8. */
function withLatinEscapes(quoted: string): string {
  const respelled = quoted.replace(/\\./gs, (pair) => (pair === "\\x" ? "\\u00" : pair));
  return commandsIn(parse(respelled))[0]?.name?.value ?? "";
}

function commandsIn(script: SyntaxNode): Command[] {
  const commands: Command[] = [];
  const pending = [script];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "Command") commands.push(node);
    // `reply=$(curl …)` is a call; a call inside another's argument is not the one that was meant.
    if (node.type !== "Command" || !node.name) forEachChild(node, (child) => pending.push(child));
  }
  return commands.sort((first, second) => first.pos - second.pos);
}

class Expander {
  readonly #warnings: string[];
  readonly #values = new Map<string, string>();
  #expanded = 0;

  constructor(warnings: string[]) {
    this.#warnings = warnings;
  }

  assign(command: Command): void {
    for (const item of [...command.prefix, ...command.suffix]) {
      if (item.type !== "Assignment" || item.value.type !== "Word") continue;
      const isComputed = /\$\(|`/.test(item.value.text) && !item.value.text.startsWith("'");
      if (!isComputed) this.#values.set(item.name, this.#word(item.value));
    }
  }

  argumentsOf(command: Command): string[] {
    return command.args.flatMap((word) => {
      if (word.type !== "Word") return [word.text];
      // Pasting into a one-line field turns a continued line into a backslash and a space.
      if (word.text.startsWith("\\ ")) return this.#word(word).trimStart() || [];
      return [this.#word(word)];
    });
  }

  inputOf(command: Command): string | undefined {
    for (const redirect of command.redirects) {
      if (redirect.type === "HereString" && redirect.target) return this.#word(redirect.target);
      if (redirect.type !== "HereDoc") continue;
      const { parts, text } = redirect.body;
      if (redirect.delimiter?.quoted) return text;
      return parts ? this.#join(parts) : text.replace(/\\([\\$`])/g, "$1");
    }
    return undefined;
  }

  #word({ parts, value }: Word): string {
    return parts ? this.#join(parts) : value;
  }

  #join(parts: readonly WordPart[]): string {
    return parts.map((part) => this.#part(part)).join("");
  }

  #part(part: WordPart): string {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") return this.#join(part.parts);
    if (part.type === "AnsiCQuoted" && part.value.includes("\uFFFD")) return withLatinEscapes(part.text);
    if ("value" in part) return part.value;
    if (part.type === "BraceExpansion" || part.type === "ExtendedGlob") return part.text;
    const name = /^\$\{?([A-Za-z_]\w*)\}?$/.exec(part.text)?.[1];
    if (name) return this.#variable(name);
    this.#warnings.push(`The shell would work out ${shortened(part.text)}. It is kept as text: put its value there.`);
    return part.text;
  }

  #variable(name: string): string {
    const value = this.#values.get(name);
    if (value === undefined) {
      const fix = "Put its value there; only a suite file takes it from the environment.";
      this.#warnings.push(`\${${name}} is a shell variable with no value here. ${fix}`);
      return `\${${name}}`;
    }
    this.#expanded += value.length;
    if (this.#expanded > LIMITS.requestBytes) {
      throw tooLarge("import_too_large", `The variables fill over ${formatMegabytes(LIMITS.requestBytes)}.`);
    }
    return value;
  }
}
