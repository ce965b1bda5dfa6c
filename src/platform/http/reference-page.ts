import { html } from "hono/html";
import { API_PREFIX } from "../../core/contracts/route.ts";
import type { OpenApiDocument } from "./openapi.ts";
import { describeSchema, describeType, type Markup, type Schema } from "./reference-schema.ts";

export const REFERENCE_PATH = `${API_PREFIX}/docs`;

type Content = Record<string, { schema: Schema }>;

interface Operation {
  operationId: string;
  summary: string;
  tags: [string];
  "x-access": string;
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

const ACCESS: Record<string, string> = {
  public: "No API key is needed.",
  authenticated: "Any API key or signed-in person.",
  operator: "Needs the operator's token.",
};

/** The OpenAPI document as one page without scripts. */
export function referencePage({ info, paths, components }: OpenApiDocument): Markup {
  const operations = Object.entries(paths ?? {}).flatMap(([path, item]) =>
    Object.entries(item as Record<string, Operation>).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const groups = [...Map.groupBy(operations, ({ tags }) => tags[0])].sort(([a], [b]) => a.localeCompare(b));
  const schemas = Object.entries((components?.schemas ?? {}) as Record<string, Schema>).sort(([a], [b]) =>
    a.localeCompare(b),
  );
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Plumbline API</title>
  <link rel="icon" href="/favicon.svg"><link rel="stylesheet" href="${REFERENCE_PATH}.css">
</head>
<body>
  <nav aria-label="Sections">
    ${groups.map(([tag]) => html`<a href="#${tag}">${heading(tag)}</a>`)}<a href="#objects">Objects</a>
  </nav>
  <main>
    <h1>Plumbline API <small>${info.version}</small></h1>
    <p>${info.description}</p>
    <p>Paths are below <code>${API_PREFIX}</code>. This page is made from <a href="${API_PREFIX}/openapi.json">openapi.json</a>.</p>
    ${groups.map(([tag, members]) => html`<h2 id="${tag}">${heading(tag)}</h2>${members.map(describeOperation)}`)}
    <h2 id="objects">Objects</h2>
    ${schemas.map(([name, schema]) => html`<section id="object-${name}"><h3>${name}</h3>${describeSchema(schema)}</section>`)}
  </main>
</body>
</html>`;
}

function describeOperation(operation: Operation & { method: string; path: string }): Markup {
  const { method, path, summary, parameters = [], requestBody, responses, "x-access": access } = operation;
  const given = parameters.filter((parameter) => parameter.in !== "path");
  const [status, reply] = Object.entries(responses)[0] ?? [];
  const parameterItems = given.map(
    ({ name, schema, required, in: place }) =>
      html`<li><code>${name}</code> <small>${place}${required ? ", required" : ""}</small> ${describeType(schema)}</li>`,
  );
  return html`<details id="${operation.operationId}">
    <summary><b class="${method}">${method.toUpperCase()}</b> <code>${path.slice(API_PREFIX.length)}</code> <span>${summary}</span></summary>
    <p>${ACCESS[access] ?? `Needs the ${access} role.`}</p>
    ${given.length > 0 ? html`<h3>Parameters</h3><ul>${parameterItems}</ul>` : ""}
    ${requestBody ? html`<h3>Body</h3>${describeContent(requestBody.content)}` : ""}
    <h3>Reply: ${status}</h3>${describeContent(reply?.content ?? {})}
  </details>`;
}

function describeContent(content: Content): Markup {
  const files = Object.keys(content).filter((type) => content[type]?.schema.format === "binary");
  const json = Object.values(content).find(({ schema }) => schema.format !== "binary");
  return html`${files.length > 0 ? html`<p>A file: <code>${files.join(", ")}</code></p>` : ""}${json && describeSchema(json.schema)}`;
}

function heading(tag: string): string {
  return tag
    .replace(/^api\b/, "API")
    .replaceAll("-", " ")
    .replace(/^./, (first) => first.toUpperCase());
}
