import { type ConnectorDefinition, connectorDefinitionSchema } from "../contracts/connector.ts";
import { type Environment, expandEnvironment } from "../credentials/environment.ts";
import { fieldNamed } from "../datasets/columns/columns.ts";
import { invalid } from "../errors.ts";
import { type ImportedRequest, importRequest, type QuestionCandidate, questionCandidates } from "../importers/index.ts";
import { LIMITS } from "../limits.ts";
import { connectorVariables } from "../request/uses.ts";
import { validate } from "../validation/validate.ts";

/** A captured request with `{{input}}` in one of the places where its question may be. */
export interface QuickRequest extends QuestionCandidate {
  /** The `$NAME`s that a shell would have filled in. */
  shellVariables: string[];
  /** Its `{{NAME}}`s other than the input. */
  variables: string[];
}

export interface QuickImport {
  /** The likeliest first. */
  choices: [QuickRequest, ...QuickRequest[]];
  warnings: string[];
}

/** For the test of a request that came without a question. */
export const SAMPLE_QUESTION = "Hello";

const INPUT = "{{input}}";
const SHELL_VARIABLE = /\$\{([A-Za-z_]\w*)/g;

export function importForQuickEval(text: string, request?: number): QuickImport {
  const { connector, warnings } = importRequest(text, { request });
  if (connector.form?.files?.length) {
    const fix = "Set it up as a connector, with a dataset that has a file column.";
    throw invalid("quick_needs_files", `This request uploads files, and a quick eval sends only text. ${fix}`);
  }
  // The importer warns of those that a shell would fill in. Inside single quotes they are only text.
  const isUnfilled = (name: string): boolean => warnings.some((warning) => warning.startsWith(`\${${name}}`));
  const [first, ...others] = candidatesOf(connector).map((candidate): QuickRequest => {
    const names = [...JSON.stringify(candidate.connector).matchAll(SHELL_VARIABLE)].map(([, name = ""]) => name);
    const shellVariables = [...new Set(names)].filter(isUnfilled);
    return { ...candidate, shellVariables, variables: usesOf(candidate.connector).variables };
  });
  const isAskedAbout = (warning: string): boolean =>
    warning.includes(INPUT) ||
    warning.startsWith("${") ||
    (connector.url.startsWith("${") && warning.includes("url: "));
  const remaining = warnings.filter((warning) => !isAskedAbout(warning));
  if (first) return { choices: [first, ...others], warnings: remaining };
  const problem = `The request has no question. Write ${INPUT} where it goes.`;
  throw invalid("question_not_found", [problem, ...remaining].join(" "));
}

function usesOf(connector: ImportedRequest["connector"]): ReturnType<typeof connectorVariables> {
  return connectorVariables(validate(connectorDefinitionSchema, connector));
}

function candidatesOf(connector: ImportedRequest["connector"]): QuestionCandidate[] {
  const { uses_input, variables } = usesOf(connector);
  if (uses_input) return [{ place: INPUT, places: [INPUT], text: "", isLikely: true, connector }];
  const asInput = variables.map((name) => ({
    place: `{{${name}}}`,
    places: [`{{${name}}}`],
    text: "",
    isLikely: fieldNamed(name) === "input",
    connector: JSON.parse(JSON.stringify(connector).replaceAll(`{{${name}}}`, INPUT)),
  }));
  return [...questionCandidates(connector), ...asInput].toSorted((a, b) => Number(b.isLikely) - Number(a.isLikely));
}

/** What a shell variable puts into the request is stored as a secret, as in a suite file. */
export function definitionOf({ connector, shellVariables }: QuickRequest, shell: Environment): ConnectorDefinition {
  const unset = shellVariables.filter((name) => !shell[name]);
  if (unset.length > 0) {
    const names = unset.map((name) => `$${name}`).join(", ");
    throw invalid("variable_missing", `The command needs a value for ${names}. Set it, or write it into the command.`);
  }
  const escaped = JSON.stringify(connector).replace(SHELL_VARIABLE, (start, name, at: number, all: string) =>
    shellVariables.includes(name) || !/^(?::-[^{}]*)?\}/.test(all.slice(at + start.length)) ? start : `$${start}`,
  );
  const { suite, issues } = expandEnvironment({ connector: JSON.parse(escaped) }, shell);
  if (issues.length > 0) {
    throw invalid(
      "invalid_url",
      "In the URL, a shell variable can only be the base address. Write the rest into the command.",
    );
  }
  return validate(connectorDefinitionSchema, suite.connector);
}

/** The host and path, such as `bot.example.com/chat`. */
export function suggestName({ url }: ConnectorDefinition): string {
  const address = url.replace(/^\w+:\/\/|[?#].*$/gs, "").replace(/\/+$/, "");
  return address.slice(0, LIMITS.nameLength / 2).toWellFormed();
}
