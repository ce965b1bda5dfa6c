import { type ConnectorDefinition, connectorDefinitionSchema } from "../../../../src/core/contracts/connector.ts";
import { type ImportOptions, importRequest, questionCandidates } from "../../../../src/core/importers/index.ts";
import { failureOf } from "../../../../src/core/validation/error-place.ts";
import { validate } from "../../../../src/core/validation/validate.ts";

export interface Question {
  place: string;
  text: string;
  isLikely: boolean;
  /** The request with `{{input}}` in its place. */
  definition: ConnectorDefinition;
}

export interface ReadRequest {
  definition: ConnectorDefinition;
  questions: Question[];
  warnings: string[];
}

export type Attempt<Value> = { value: Value; refusal?: undefined } | { value?: undefined; refusal: string };

export function attempt<Value>(action: () => Value): Attempt<Value> {
  try {
    return { value: action() };
  } catch (error) {
    return { refusal: failureOf(error).message };
  }
}

/** The form checks these itself as it is edited, so the import's word on them would outlive the fix. */
const CHECKED_BY_THE_FORM = /^(?:Every case would send|Correct this before saving)/;

export function readRequest(text: string, options: ImportOptions): ReadRequest {
  const { connector, warnings } = importRequest(text, options);
  const definition = validate(connectorDefinitionSchema, connector);
  const questions = questionCandidates(connector).map(({ connector: replaced, ...question }) => ({
    ...question,
    definition: validate(connectorDefinitionSchema, replaced),
  }));
  return { definition, questions, warnings: warnings.filter((warning) => !CHECKED_BY_THE_FORM.test(warning)) };
}
