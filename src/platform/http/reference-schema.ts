import { html } from "hono/html";

export type Markup = ReturnType<typeof html>;

/** The part of JSON Schema that our contracts produce. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
}

export function describeSchema(schema: Schema): Markup {
  return schema.properties ? describeFields(schema) : html`<p>${describeType(schema)}</p>${describeFields(schema)}`;
}

/** One line: the type, its bounds and default, and the description. */
export function describeType(schema: Schema): Markup {
  const { minimum, maximum = Number.MAX_SAFE_INTEGER, description } = schema;
  const bounds = minimum !== undefined && maximum < Number.MAX_SAFE_INTEGER ? `, ${minimum} to ${maximum}` : "";
  const fallback = schema.default === undefined ? "" : `, default ${JSON.stringify(schema.default)}`;
  return html`<span class="type">${typeName(schema)}${bounds}${fallback}</span> ${description}`;
}

function typeName(schema: Schema): Markup {
  const { $ref, items, additionalProperties: values, allOf } = schema;
  const name = $ref?.split("/").at(-1);
  if (name) return html`<a href="#object-${name}">${name}</a>`;
  const parts = (allOf ?? schema.oneOf ?? schema.anyOf)?.filter((part) => !allOf || part.$ref || part.properties);
  if (parts)
    return html`${parts.map((part, index) => html`${index === 0 ? "" : allOf ? " and " : " or "}${typeName(part)}`)}`;
  if (schema.enum) return html`${schema.enum.map((value) => JSON.stringify(value)).join(" or ")}`;
  const types = [schema.type ?? "any"].flat();
  const orNull = types.includes("null") ? " or null" : "";
  if (items) return html`list of ${typeName(items)}${orNull}`;
  if (typeof values === "object") return html`map of ${typeName(values)}${orNull}`;
  return html`${types.map((type) => (type === "string" ? (schema.format ?? type) : type)).join(" or ")}`;
}

/** The fields of objects that have no name of their own, however deep. */
function describeFields(schema: Schema): Markup {
  const { properties, required = [], items, additionalProperties: values } = schema;
  if (!properties) {
    const inner =
      schema.allOf ?? schema.oneOf ?? schema.anyOf ?? [items, values].filter((it) => typeof it === "object");
    return html`${inner.map(describeFields)}`;
  }
  const fields = Object.entries(properties).map(
    ([name, field]) =>
      html`<li><code>${name}</code> ${required.includes(name) ? "" : html`<small>optional</small>`} ${describeType(field)}${describeFields(field)}</li>`,
  );
  return html`<ul>${fields}</ul>`;
}
