import type { ConnectorDefinition } from "../contracts/connector.ts";
import { checkKind } from "../protocols/check-kind.ts";
import { jobStatusReader } from "../response/job-status.ts";
import { compileMapping } from "../response/mapping.ts";
import { at, refusalAt } from "../validation/error-place.ts";
import { compileRequests } from "./compile.ts";
import { secretOrigins } from "./origins.ts";
import { placeholdersIn } from "./placeholders.ts";
import { secretSlots } from "./secret-slots.ts";
import { parseHttpUrl } from "./url-template.ts";
import { templatesOf } from "./uses.ts";

/** Throws for whatever would make every call fail, naming its place in the definition. */
export function checkConnector(definition: ConnectorDefinition): void {
  const { polling, oauth } = definition;
  checkKind(definition);
  compileRequests(definition);
  const mapping = compileMapping(definition.response);
  if (polling) jobStatusReader(polling, mapping);
  if (oauth) {
    at("oauth.token_url", () => parseHttpUrl(oauth.token_url));
    if (oauth.token_url.includes("{{"))
      throw refusalAt("oauth.token_url", "invalid_url", "The token URL cannot have placeholders.");
    const clash = definition.headers.findIndex(({ name }) => name.toLowerCase() === "authorization");
    if (clash >= 0)
      throw refusalAt(
        `headers[${clash}]`,
        "invalid_header",
        "OAuth sets the Authorization header. Remove one of the two.",
      );
  }
  checkPlaceholders(definition);
  if (secretOrigins(definition).length === 0 && secretSlots(definition).length > 0) {
    const message =
      "A variable supplies the URL's host, so list the origins that may receive this connector's secrets.";
    throw refusalAt("secret_origins", "secret_origins_required", message);
  }
}

function checkPlaceholders(definition: ConnectorDefinition): void {
  for (const [place, template] of templatesOf(definition)) {
    for (const { kind, name, source } of at(place, () => placeholdersIn(template))) {
      if (kind === "response" && place !== "polling.status_url") {
        const message = `{{${source}}} works only in a status URL. For the last turn's response, write previous in place of response.`;
        throw refusalAt(place, "invalid_placeholder", message);
      }
      if (kind === "secret" && !Object.hasOwn(definition.secrets, name)) {
        throw refusalAt(place, "secret_missing", `{{${source}}} has no value. Add ${name} to the connector's secrets.`);
      }
    }
  }
}
