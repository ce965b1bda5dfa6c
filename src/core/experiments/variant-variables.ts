import type { ConnectorDefinition } from "../contracts/connector.ts";
import { invalid } from "../errors.ts";
import { asText, type JsonObject } from "../json.ts";
import { connectorVariables } from "../request/uses.ts";

const QUESTION = /\{\{ ?input ?\}\}/;

/** Warns where variants would seem alike only because what sets them apart is never sent. Throws if no question would be. */
export function checkVariantVariables(variables: JsonObject, connector: ConnectorDefinition): string[] {
  const { variables: used, uses_input } = connectorVariables(connector);
  return Object.entries(variables).flatMap(([name, value]) => {
    if (!used.includes(name)) {
      return `The variable ${name} is never sent, so it sets no variant apart. Put {{${name}}} in the connector's request.`;
    }
    if (!QUESTION.test(asText(value))) return [];
    const message = `The variable ${name} is sent as it is written, so its {{input}} is not filled. Put {{input}} beside {{${name}}} in the connector's request.`;
    if (uses_input) return message;
    throw invalid("unfilled_variable", message);
  });
}
