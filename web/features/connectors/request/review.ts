import {
  type ConnectorDefinition,
  type ConnectorInput,
  connectorDefinitionSchema,
  connectorInputSchema,
} from "../../../../src/core/contracts/connector.ts";
import { bodyTemplate } from "../../../../src/core/request/body-template.ts";
import { checkConnector } from "../../../../src/core/request/check.ts";
import { bodyOf } from "../../../../src/core/request/compile.ts";
import { connectorVariables } from "../../../../src/core/request/uses.ts";
import { warningsAbout } from "../../../../src/core/request/warnings.ts";
import { failureOf } from "../../../../src/core/validation/error-place.ts";
import { validate } from "../../../../src/core/validation/validate.ts";
import type { Needs } from "../sample/test-sample.ts";

export interface Review {
  needs: Needs;
  warnings: string[];
  bodyError: string | undefined;
}

/** What can be said of a request while it is still being typed. */
export function reviewRequest(definition: ConnectorDefinition): Review {
  const bodyError = bodyErrorOf(definition);
  try {
    // A status URL that is still empty is not yet a mistake.
    const typed = definition.polling?.status_url ? definition : { ...definition, polling: undefined };
    return { needs: connectorVariables(definition), warnings: warningsAbout(typed, false), bodyError };
  } catch (error) {
    const { message } = failureOf(error);
    return { needs: { variables: [], file_columns: [] }, warnings: message === bodyError ? [] : [message], bodyError };
  }
}

/** Throws what the server would refuse it for. */
export function checkedDefinition(typed: ConnectorDefinition): ConnectorDefinition {
  const definition = validate(connectorDefinitionSchema, typed);
  checkConnector(definition);
  return definition;
}

export function checkedInput(typed: ConnectorInput): ConnectorInput {
  const input = validate(connectorInputSchema, typed);
  checkConnector(input);
  return input;
}

function bodyErrorOf(definition: ConnectorDefinition): string | undefined {
  const contentType = definition.headers.find(({ name }) => name.toLowerCase() === "content-type")?.value.trim();
  const body = bodyOf(definition);
  try {
    if (body !== null) bodyTemplate(body, contentType);
    return undefined;
  } catch (error) {
    return failureOf(error).message;
  }
}
