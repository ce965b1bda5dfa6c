import type { ConnectorDefinitionInput } from "../../contracts/connector.ts";
import { usedCredentials, variableUses } from "../../credentials/in-variables.ts";
import type { JsonObject } from "../../json.ts";
import { rewriteValues } from "../../request/rewrite-values.ts";
import { withEnvironment } from "./providers/request-template.ts";

/** A key that every test has as a variable, as from `defaultTest`, leaves the rows and becomes the connector's secret. */
export function withSharedCredentials(given: ConnectorDefinitionInput, rows: JsonObject[]): ConnectorDefinitionInput {
  let connector = given;
  for (const { variable, value, grantsAccess } of usedCredentials(variableUses(given), rows[0] ?? {})) {
    if (!grantsAccess || !rows.every((row) => row[variable] === value)) continue;
    const named = (text: string): string => text.replaceAll(`{{${variable}}}`, `{{secret.${variable}}}`);
    const marked = (list: typeof given.headers): typeof given.headers =>
      list?.map((each) => (each.secret ? { ...each, value: named(String(each.value)) } : each));
    const rewritten = rewriteValues(connector, ({ text }) => named(text));
    const moved = { ...rewritten, headers: marked(rewritten.headers), query: marked(rewritten.query) };
    if (JSON.stringify(moved).includes(`{{${variable}}}`)) continue;
    connector = { ...moved, secrets: { ...moved.secrets, [variable]: withEnvironment(value, {}) } };
    for (const row of rows) delete row[variable];
  }
  return connector;
}
