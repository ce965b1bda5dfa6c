import type { Ids, Neighbours } from "./furnished-project.ts";
import type { Operation, Sample } from "./operations.ts";

const INSTANCE = "3f2b8c1e-77aa-4c1b-9d3e-0a1b2c3d4e5f";
const CSV = "input\nHello\n";

/** A valid request for each route that needs a body or a query, naming every record that it can name. */
export function sampleOf(operation: Operation, ids: Ids, neighbours: Neighbours): Sample {
  const name = operation.name.replace("/projects/{project}/", "/");
  return { ...tenantSamples(), ...definitionSamples(ids, neighbours), ...runSamples(ids, neighbours) }[name] ?? {};
}

function tenantSamples(): Record<string, Sample> {
  const named = { body: { name: "Sample" } };
  return {
    "POST /organizations": named,
    "PATCH /organizations/{organization}": named,
    "POST /organizations/{organization}/projects": named,
    "PATCH /organizations/{organization}/members/{member}": { body: { role: "member" } },
    "POST /organizations/{organization}/invitations": { body: { email: "sample@example.com" } },
    "POST /api-keys": named,
    "POST /relays": named,
    "PUT /relays": { body: { name: "Sample", instance: INSTANCE } },
    "GET /relays/{relay}/socket": { query: { instance: INSTANCE } },
    "POST /trace-deletions": { body: { user_id: "sample" } },
    "PUT /prices": { body: { prices: [] } },
  };
}

function definitionSamples(ids: Ids, { connector, judge }: Neighbours): Record<string, Sample> {
  const evaluator = { id: "sample", type: "contains", config: { values: ["ok"] } };
  const document = { id: ids.document, name: "page.html", content_type: "text/html", size: 1 };
  const documents = [{ name: "faq.txt", text: "The shop takes returns for 30 days." }];
  const sendsFile = { ...connector, form: { files: [{ name: "file", column: "page" }] } };
  return {
    "POST /connectors": { body: { name: "Sample", ...connector } },
    "PUT /connectors/{connector}": { body: { name: "Renamed", ...connector } },
    "PUT /connectors/{connector}/response": { body: connector.response },
    "PUT /connectors/{connector}/secret": { body: { kind: "header", name: "X-Key", value: "another value" } },
    "POST /connectors/test": {
      body: { connector: sendsFile, connector_id: ids.connector, files: { page: [document] } },
    },
    "POST /connectors/discover": { body: { connector: { ...connector, kind: "ag_ui" }, connector_id: ids.connector } },
    "POST /judges": { body: { name: "Sample", ...judge } },
    "PUT /judges/{judge}": { body: { name: "Renamed", ...judge } },
    "POST /judges/test": { body: { definition: judge, judge: ids.judge } },
    "POST /evaluators": { body: evaluator },
    "PUT /evaluators/{evaluator}": { body: { ...evaluator, id: ids.evaluator } },
    "POST /evaluators/import": { body: { evaluators: [{ ...evaluator, id: "imported" }] } },
    "POST /evaluators/try": { body: { evaluator: ids.evaluator, judge: ids.judge, answer: { actual_output: "ok" } } },
    "POST /draftings": { body: { judge: ids.judge, documents, count: 1 } },
    "POST /drafting-forecasts": { body: { judge: ids.judge, documents, count: 1 } },
    "POST /draftings/{drafting}/accept": { body: { dataset: ids.dataset, drafts: [{ id: ids.draft }] } },
    "POST /datasets": { body: { name: "Sample", cases: [{ input: "Hello" }] } },
    "PUT /datasets": { body: { name: "Sample", cases: [{ input: "Hello" }] } },
    "POST /datasets/preview": { query: { filename: "cases.csv" }, body: CSV },
    "POST /datasets/{dataset}/versions": { body: { cases: [{ input: "Hello" }] } },
    "PATCH /datasets/{dataset}/cases": { body: { add: [{ input: "Hello" }] } },
    "POST /datasets/{dataset}/safety-cases": { body: { judge: false } },
    "POST /datasets/{dataset}/documents": { query: { name: "notes.txt" }, body: "Notes" },
  };
}

function runSamples(ids: Ids, { webhookUrl }: Neighbours): Record<string, Sample> {
  const { suite, run, baseline, connector, judge } = ids;
  const definition = { connector, judge, dataset: { id: ids.dataset }, evaluators: [ids.evaluator] };
  return {
    "POST /suites": { body: { name: "Sample", ...definition } },
    "PUT /suites": { body: { name: "Sample", ...definition } },
    "PUT /suites/{suite}": { body: { name: "Renamed", ...definition } },
    "POST /runs": { body: { suite, baseline } },
    "POST /run-forecasts": { body: { suite, baseline } },
    "POST /runs/{run}/rescore": { body: { suite, baseline } },
    "PUT /runs/{run}/results/{result}/reviews/{evaluator}": { body: { status: "passed" } },
    "GET /runs/{run}/case-history": { query: { case_id: ids.case } },
    "GET /agreement": { query: { run } },
    "POST /comparisons": { body: { base: baseline, candidate: run } },
    "POST /runs/{run}/rescore-forecasts": { body: { suite, baseline } },
    "POST /approval-forecasts": { body: { run, baseline } },
    "POST /baselines": { body: { run, baseline, extra_attempts: false } },
    "POST /experiments": { body: { suite, baseline, variants: [{ name: "a" }, { name: "b", connector }] } },
    "POST /experiment-forecasts": { body: { suite, baseline, variants: [{ name: "a" }, { name: "b", connector }] } },
    "POST /comparisons/{comparison}/pairwise": { body: { judge } },
    "PUT /comparisons/{comparison}/votes": { body: { case_id: ids.case, choice: "tie" } },
    "POST /triggers": { body: { name: "Sample", suite } },
    "PATCH /triggers/{trigger}": { body: { suite } },
    "POST /schedules": { body: { suite, cron: "0 0 29 2 *" } },
    "PATCH /schedules/{schedule}": { body: { suite } },
    "POST /datasets/{dataset}/traces": { body: { trace_ids: [ids.trace], evaluator_id: "sample" } },
    "POST /monitors": { body: { name: "Sample", evaluators: [ids.evaluator], judge } },
    "PATCH /monitors/{monitor}": { body: { judge } },
    "POST /webhooks": { body: { url: webhookUrl } },
  };
}
