import type { ConnectorDefinition } from "../contracts/connector.ts";
import { checkKind } from "../protocols/check-kind.ts";
import { jobStatusReader } from "../response/job-status.ts";
import { compileMapping } from "../response/mapping.ts";
import { at, refusalAt } from "../validation/error-place.ts";
import { compileRequests } from "./compile.ts";
import { compileSteps } from "./compile-steps.ts";
import { secretOrigins } from "./origins.ts";
import { numberedStep, type Placeholder, placeholdersIn } from "./placeholders.ts";
import { secretSlots } from "./secret-slots.ts";
import { checkSigning, signatureHeader } from "./signing.ts";
import { STEP_PHASES, stepsOf } from "./steps.ts";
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
  for (const phase of STEP_PHASES) compileSteps(definition, phase);
  checkSignedHeader(definition);
  if (secretOrigins(definition).length === 0 && secretSlots(definition).length > 0) {
    const message =
      "A variable supplies the URL's host, so list the origins that may receive this connector's secrets.";
    throw refusalAt("secret_origins", "secret_origins_required", message);
  }
}

function checkSignedHeader({ signing, headers, oauth }: ConnectorDefinition): void {
  if (!signing) return;
  checkSigning(signing);
  const header = signatureHeader(signing);
  const isTaken = [...headers.map(({ name }) => name), oauth ? "Authorization" : ""].some(
    (name) => name.toLowerCase() === header.toLowerCase(),
  );
  if (isTaken) throw refusalAt("signing", "invalid_header", `Signing sets the ${header} header. Remove the other one.`);
}

/** Why a step's value cannot be had at this place, or a step cannot have this value. */
function stepFault(definition: ConnectorDefinition, place: string, { kind, name }: Placeholder): string | null {
  const steps = stepsOf(definition);
  const user = steps.findIndex((step) => place.startsWith(`${step.place}.`));
  if (kind === "login" || kind === "open") {
    const giver = steps.findIndex(({ phase }) => phase === kind);
    if (giver < 0) return `needs ${kind}, which this connector does not have.`;
    const count = steps.filter(({ phase }) => phase === kind).length;
    const index = (Array.isArray(definition[kind]) && numberedStep(name)?.index) || 0;
    if (index >= count) return `names a step that ${kind} does not have. The first is [0].`;
    return user >= 0 && user <= giver + index ? `is used before ${kind} has replied.` : null;
  }
  const isOfOneResult = kind === "conversation" || kind === "previous" || (kind === "variable" && name === "input");
  const isShared = steps[user]?.phase === "login";
  return isShared && isOfOneResult
    ? "belongs to one result, and login is shared by all. Move this step to open."
    : null;
}

function checkPlaceholders(definition: ConnectorDefinition): void {
  for (const [place, template] of templatesOf(definition)) {
    for (const placeholder of at(place, () => placeholdersIn(template))) {
      const { kind, name, source } = placeholder;
      const fault = stepFault(definition, place, placeholder);
      if (fault) throw refusalAt(place, "invalid_placeholder", `{{${source}}} ${fault}`);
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
