import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type LinkOptions, linkOptions } from "@tanstack/react-router";
import { api } from "../../api/api.ts";
import { useApi, useApiList } from "../../api/queries.ts";
import { useProject } from "../project.ts";
import { DESTINATIONS } from "../shell/destinations.ts";

/** Something that the search can jump to. */
export interface Target {
  kind: string;
  name: string;
  /** It is found by this too. */
  id?: string;
  link: LinkOptions;
}

const IN = "/projects/$project";
const PAGES = [
  ["New run", `${IN}/runs/new`],
  ["New experiment", `${IN}/experiments/new`],
  ["Draft cases from documents", `${IN}/datasets/drafts`],
  ["New evaluator", `${IN}/evaluators/new`],
  ["Judges", `${IN}/settings/judges`],
  ["Prices", `${IN}/settings/prices`],
  ["Trace data", `${IN}/settings/traces`],
  ["API keys", `${IN}/settings/api-keys`],
  ["Relays", `${IN}/settings/relays`],
  ["Triggers", `${IN}/settings/triggers`],
  ["Schedules", `${IN}/settings/schedules`],
  ["Webhooks", `${IN}/settings/webhooks`],
  ["Organization", `${IN}/settings/organization`],
  ["Members", `${IN}/settings/members`],
  ["Usage", `${IN}/settings/usage`],
  ["Audit log", `${IN}/settings/audit-log`],
  ["Your account", `${IN}/settings/account`],
] as const;
const RECENT = { limit: 50 };
const CASES_SHOWN = 5;

/** Pages and records, to be filtered by what is typed. */
export function useTargets(runNumber: number | undefined): Target[] {
  const { params } = useProject();
  const each = <Item extends { id: string }>(
    kind: string,
    items: Item[] | undefined,
    describe: (item: Item) => [string, LinkOptions],
  ): Target[] =>
    (items ?? []).map((item) => {
      const [name, link] = describe(item);
      return { kind, name, id: item.id, link };
    });
  const runs = useApi("/projects/{project}/runs", { params, query: { ...RECENT, number: runNumber } }).data?.items;
  const experiments = useApi("/projects/{project}/experiments", { params, query: RECENT }).data?.items;
  return [
    ...[...DESTINATIONS.map(({ label, to }) => [label, to] as const), ...PAGES].map(([name, to]) => ({
      kind: "Page",
      name,
      link: linkOptions({ to, params }),
    })),
    ...each("Suite", useApiList("/projects/{project}/suites", { params }).data, ({ id, name }) => [
      name,
      { to: `${IN}/runs`, params, search: { suite: id } },
    ]),
    ...each("Connector", useApiList("/projects/{project}/connectors", { params }).data, ({ id, name }) => [
      name,
      { to: `${IN}/connectors`, params, search: { edit: id } },
    ]),
    ...each("Dataset", useApiList("/projects/{project}/datasets", { params }).data, ({ id, name }) => [
      name,
      { to: `${IN}/datasets/$dataset`, params: { ...params, dataset: id } },
    ]),
    ...each("Evaluator", useApiList("/projects/{project}/evaluators", { params }).data, ({ id, name }) => [
      name ?? id,
      { to: `${IN}/evaluators/saved/$evaluator`, params: { ...params, evaluator: id } },
    ]),
    ...each("Judge", useApiList("/projects/{project}/judges", { params }).data, ({ name }) => [
      name,
      { to: `${IN}/settings/judges`, params },
    ]),
    ...each("Monitor", useApiList("/projects/{project}/monitors", { params }).data, ({ id, name }) => [
      name,
      { to: `${IN}/monitors/$monitor`, params: { ...params, monitor: id } },
    ]),
    ...each("Experiment", experiments, ({ id, suite, variants }) => [
      `${suite.name}: ${variants.map(({ name }) => name).join(", ")}`,
      { to: `${IN}/experiments/$experiment`, params: { ...params, experiment: id } },
    ]),
    ...each("Run", runs, ({ id, number, suite, labels }) => [
      [`#${number}`, suite.name, ...Object.values(labels)].join(" "),
      { to: `${IN}/runs/$run`, params: { ...params, run: id } },
    ]),
  ];
}

/** What only the server can search: the cases of the newest run, and traces. */
export function useTextTargets(text: string): Target[] {
  const { params } = useProject();
  const run = useApi("/projects/{project}/runs", { params, query: { limit: 1 } }).data?.items[0];
  const rows = useQuery({
    queryKey: ["search", params, run?.id, text],
    queryFn: ({ signal }) =>
      api.get("/projects/{project}/runs/{run}/rows", {
        params: { ...params, run: run?.id ?? "" },
        query: { search: text, limit: CASES_SHOWN },
        signal,
      }),
    enabled: run !== undefined && text !== "",
    placeholderData: keepPreviousData,
  });
  if (text === "") return [];
  const cases = (rows.data?.items ?? []).map(
    ({ case_id, input }): Target => ({
      kind: `Case in run #${run?.number}`,
      name: input || case_id,
      link: { to: `${IN}/runs/$run`, params: { ...params, run: run?.id ?? "" }, search: { case: case_id } },
    }),
  );
  const isTraceId = /^[0-9a-f]{32}$/i.test(text);
  const search = isTraceId ? { trace: text.toLowerCase() } : { q: text };
  return [
    ...cases,
    { kind: "Runs", name: `Search all runs for “${text}”`, link: { to: `${IN}/runs`, params, search: { q: text } } },
    {
      kind: "Traces",
      name: isTraceId ? "Open this trace" : `Search traces for “${text}”`,
      link: { to: `${IN}/traces`, params, search },
    },
  ];
}
