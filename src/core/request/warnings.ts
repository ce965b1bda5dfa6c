import type { ConnectorDefinition } from "../contracts/connector.ts";
import { isConnectionHeader } from "./header-template.ts";
import { ANY_ORIGIN } from "./origins.ts";
import { nearMissesIn } from "./placeholders.ts";
import { connectorVariables, namesUsed, templatesOf } from "./uses.ts";

const HOSTED_SILENCE_SECONDS = 125;

/** What is allowed but probably not meant. `hosted`: the calls leave from Cloudflare. */
export function warningsAbout(definition: ConnectorDefinition, hosted: boolean): string[] {
  const { polling, headers } = definition;
  const { variables, file_columns, uses_input } = connectorVariables(definition);
  const warnings: string[] = [];
  if (!uses_input && variables.length + file_columns.length === 0) {
    warnings.push(
      "The request has no variable, so every case sends the same text. Put {{input}} where the question goes.",
    );
  }
  if (polling && namesUsed(definition, "response").length === 0) {
    warnings.push(
      "The status URL has no {{response.…}} placeholder, so nothing from the first response tells one job from another.",
    );
  }
  if (hosted && definition.timeout_seconds > HOSTED_SILENCE_SECONDS) {
    warnings.push(
      `Cloudflare may cut a call that is silent for ${HOSTED_SILENCE_SECONDS} s. For slower answers, stream them or use polling.`,
    );
  }
  if (definition.method === "GET" && definition.body)
    warnings.push("A GET request has no body, so the body is not sent.");
  if (definition.secret_origins.includes(ANY_ORIGIN)) {
    warnings.push(
      "Its secrets go to any host that a variable or a response names. In secret_origins, replace * with the origins that may receive them.",
    );
  }
  for (const { name } of headers.filter(({ name }) => isConnectionHeader(name))) {
    warnings.push(`The header ${name} is set for each connection, so yours is not sent.`);
  }
  for (const text of new Set(templatesOf(definition).flatMap(([, template]) => nearMissesIn(template)))) {
    warnings.push(
      `${text} is sent as it stands. A variable's name has only letters, digits and underscores, and no spaces.`,
    );
  }
  return warnings.slice(0, 50);
}
