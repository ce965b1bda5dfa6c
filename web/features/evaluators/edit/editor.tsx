import { Link, useNavigate } from "@tanstack/react-router";
import { type ReactNode, useId } from "react";
import type { CatalogEntry, Evaluator, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { sameJson } from "../../../../src/core/json.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Form } from "../../../components/forms/form.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { toast } from "../../../components/overlays/toast.tsx";
import { UsedBy } from "../../../components/records/used-by.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Page } from "../../../components/ui/page.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";
import { Tabs } from "../../../components/ui/tabs.tsx";
import { EVALUATOR, EvaluatorMenu } from "../evaluator-menu.tsx";
import { TrialPanel } from "../trial/trial-panel.tsx";
import { DefinitionFields } from "./definition-fields.tsx";
import { definitionOf, metricOf } from "./draft.ts";
import { useInspections } from "./use-inspection.ts";
import { AgreementByVersion, Versions } from "./versions.tsx";

interface EditorProps {
  initial: EvaluatorDefinition;
  saved?: Evaluator;
  takenIds: string[];
  metrics: CatalogEntry[];
}

const TABS = [
  { value: "definition", label: "Definition" },
  { value: "versions", label: "Versions" },
  { value: "agreement", label: "Agreement with reviews" },
] as const;

export function Editor({ initial, saved, takenIds, metrics }: EditorProps): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const formId = useId();
  const [state, setState] = useUrlState();
  const tab = (saved && oneOf(state.tab, ["versions", "agreement"] as const)) ?? "definition";
  const open = (next: typeof tab): void =>
    setState({ tab: next === "definition" ? undefined : next }, { ignoreBlocker: true });

  const form = useDraft(initial, saved?.etag);
  const draft = form.values;
  const metric = metricOf(metrics, draft);
  const { whole, soFar, fetchChecks } = useInspections(draft, metric);
  const body = definitionOf(draft, metric);
  const dirty = form.dirty && !sameJson(body, definitionOf(initial, metricOf(metrics, initial)));
  useUnsavedEdits(dirty);

  const save = useAction(
    async () => {
      if (whole?.error) throw whole.error;
      return saved
        ? form.save((headers) => api.put(EVALUATOR, { params: { ...params, evaluator: saved.id }, body, headers }))
        : api.post("/projects/{project}/evaluators", { params, body });
    },
    {
      inlineError: true,
      onDone: async ({ id, version }) => {
        toast(saved ? `Saved as version ${version}` : "Evaluator saved");
        const to = "/projects/$project/evaluators/saved/$evaluator";
        if (!saved) await navigate({ to, params: { ...params, evaluator: id }, replace: true, ignoreBlocker: true });
      },
    },
  );

  function change(next: EvaluatorDefinition): void {
    if (save.error) save.reset();
    fetchChecks();
    form.replace(next);
  }

  function restore(definition: EvaluatorDefinition): void {
    change(definition);
    open("definition");
  }

  const isReadOnly = Boolean(useRoleReason("member"));
  const workbench = (
    <div
      onPointerEnter={fetchChecks}
      onKeyUpCapture={fetchChecks}
      onInput={fetchChecks}
      className="grid @4xl:grid-cols-2 items-start gap-8"
    >
      <Form id={formId} aria-label="Definition" error={save.error} onSubmit={() => save.mutate()}>
        <fieldset disabled={isReadOnly} className="flex min-w-0 flex-col gap-4">
          <DefinitionFields
            key={form.etag}
            {...{ draft, saved, takenIds, metrics }}
            inspection={soFar}
            onDraft={change}
          />
        </fieldset>
      </Form>
      <TrialPanel inspection={whole} metric={metric} />
    </div>
  );
  const actions = (
    <>
      {tab === "definition" && (
        <Button
          type="submit"
          form={formId}
          variant="primary"
          needs="member"
          loading={save.isPending}
          disabledReason={saved && !dirty ? "Nothing has changed." : undefined}
        >
          {saved ? "Save new version" : "Save evaluator"}
        </Button>
      )}
      {saved && <EvaluatorMenu evaluator={saved} />}
    </>
  );
  const parent = (
    <Link to="/projects/$project/evaluators" params={params}>
      Evaluators
    </Link>
  );
  const badges = saved && (
    <>
      <Chip>v{saved.version}</Chip>
      {dirty && <Chip tone="warn">Edited</Chip>}
    </>
  );

  return (
    <Page title={saved?.name ?? "New evaluator"} {...{ parent, badges, actions }}>
      {saved && <UsedBy record={saved} />}
      {saved ? (
        <Tabs label="Evaluator" value={tab} tabs={TABS} onValue={open} className="-mt-3">
          {tab === "definition" && workbench}
          {tab === "versions" && <Versions evaluator={saved} onRestore={restore} />}
          {tab === "agreement" && <AgreementByVersion evaluator={saved} />}
        </Tabs>
      ) : (
        workbench
      )}
    </Page>
  );
}
