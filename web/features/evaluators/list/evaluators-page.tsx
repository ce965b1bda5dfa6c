import { Download, Plus, Scale, Upload } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { EvaluatorAgreement } from "../../../../src/core/contracts/comparison.ts";
import type { Evaluator } from "../../../../src/core/contracts/evaluator.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";
import { Button, ButtonAnchor, ButtonLink } from "../../../components/ui/button.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Tabs } from "../../../components/ui/tabs.tsx";
import { AgreementList, type NamedAgreement } from "../agreement.tsx";
import { Catalog } from "./catalog.tsx";
import { SavedTable } from "./saved-table.tsx";
import { SuiteEvaluators } from "./suite-evaluators.tsx";

// It checks definitions with the scoring code, which the rest of this page does without.
const ImportDialog = lazy(async () => ({ default: (await import("./import-dialog.tsx")).ImportDialog }));

export function EvaluatorsPage(): ReactNode {
  const { params } = useProject();
  const [state, setState] = useUrlState();
  const [importing, setImporting] = useState(false);
  const saved = useApiList("/projects/{project}/evaluators", { params });
  const metrics = useApiList("/metrics", {});
  const agreement = useApiList("/projects/{project}/agreement", { params });
  const tab = oneOf(state.tab, ["catalog", "agreement"] as const) ?? "saved";
  const open = (next: typeof tab): void => setState({ tab: next === "saved" ? undefined : next, q: undefined });

  const create = (
    <ButtonLink to="/projects/$project/evaluators/new" params={params} variant="primary" icon={Plus} needs="member">
      New evaluator
    </ButtonLink>
  );
  const actions = (
    <>
      <Button icon={Upload} needs="member" onClick={() => setImporting(true)}>
        Import
      </Button>
      <ButtonAnchor
        icon={Download}
        download
        href={api.url("/projects/{project}/evaluators.json", { params })}
        disabledReason={saved.data?.length ? undefined : "Save an evaluator first."}
      >
        Export all
      </ButtonAnchor>
      {create}
    </>
  );
  const firstSteps = (
    <>
      <Button onClick={() => open("catalog")}>Browse the catalog</Button>
      {create}
    </>
  );
  const empty = (
    <EmptyState icon={Scale} title="No saved evaluators yet" action={firstSteps} className="rounded-lg border">
      An evaluator scores each answer from 0 to 1. Start from a built-in metric, or write your own pattern or prompt.
    </EmptyState>
  );
  const tabs = [
    { value: "saved", label: "Saved", count: saved.data?.length },
    { value: "catalog", label: "Catalog", count: metrics.data?.length },
    { value: "agreement", label: "Agreement with reviews" },
  ] as const;

  return (
    <Page title="Evaluators" actions={actions} width="full">
      <Tabs label="Evaluators" value={tab} tabs={tabs} onValue={open} className="-mt-3">
        {tab === "saved" && (
          <div className="flex flex-col gap-8">
            <Loaded query={saved}>
              {(rows) =>
                rows.length === 0 ? (
                  empty
                ) : (
                  <SavedTable saved={rows} metrics={metrics.data} agreement={agreement.data} />
                )
              }
            </Loaded>
            <SuiteEvaluators metrics={metrics.data} />
          </div>
        )}
        {tab === "catalog" && <Loaded query={metrics}>{(entries) => <Catalog entries={entries} />}</Loaded>}
        {tab === "agreement" && (
          <Loaded query={agreement}>
            {(items) => <AgreementList items={items.map((item) => named(item, saved.data ?? []))} />}
          </Loaded>
        )}
      </Tabs>
      {importing && saved.data && (
        <Suspense>
          <ImportDialog saved={saved.data} onImported={() => open("saved")} onClose={() => setImporting(false)} />
        </Suspense>
      )}
    </Page>
  );
}

function named(item: EvaluatorAgreement, saved: Evaluator[]): NamedAgreement {
  const evaluator = saved.find(({ id }) => id === item.evaluator_id);
  if (!evaluator) return { ...item, title: item.evaluator_id };
  const note = evaluator.fingerprint === item.fingerprint ? "Current version" : "Another definition";
  return { ...item, title: evaluator.name, note };
}
