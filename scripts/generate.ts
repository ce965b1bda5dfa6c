// Writes the files that the repository keeps for other programs: the OpenAPI document and the JSON Schemas.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { evaluatorFileJsonSchema, suiteFileJsonSchema } from "../src/cli/suite/json-schemas.ts";
import { startTestServer } from "../src/testing/server/server.ts";
import { breakingChanges } from "./breaking-changes.ts";

const OPENAPI = "docs/openapi.json";

const { values } = parseArgs({ options: { check: { type: "boolean" }, "allow-breaking": { type: "boolean" } } });

const document = await servedDocument();
const breaking = existsSync(OPENAPI) ? breakingChanges(JSON.parse(readFileSync(OPENAPI, "utf8")), document) : [];
if (breaking.length > 0 && !values["allow-breaking"]) {
  console.error(`These changes would break clients of ${OPENAPI}:\n  ${breaking.join("\n  ")}`);
  console.error('Add rather than change. If no release has these yet, use "npm run generate -- --allow-breaking".');
  process.exit(1);
}

const files = {
  [OPENAPI]: document,
  "schemas/suite.schema.json": suiteFileJsonSchema(),
  "schemas/evaluator.schema.json": evaluatorFileJsonSchema(),
};
for (const [path, content] of Object.entries(files)) {
  const text = `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(path) && readFileSync(path, "utf8") === text) {
    console.log(`${path} is current.`);
  } else if (values.check) {
    console.error(`${path} is out of date. Run "npm run generate".`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
    console.log(`Wrote ${path}`);
  }
}

async function servedDocument(): Promise<object> {
  const server = await startTestServer();
  try {
    const reply = await fetch(`${server.url}/api/v1/openapi.json`);
    if (!reply.ok) throw new Error(`The server could not describe itself:\n${server.logs()}`);
    return await reply.json();
  } finally {
    await server.stop();
  }
}
