import { Import } from "lucide-react";
import { lazy, type ReactNode, Suspense, useId, useState } from "react";
import type { Connector } from "../../../../src/core/contracts/connector.ts";
import { sameJson } from "../../../../src/core/json.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useLazyModule } from "../../../api/lazy-module.ts";
import { isStale, problemOf } from "../../../api/problems.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Sheet, SheetCancel } from "../../../components/overlays/sheet.tsx";
import { UsedBy } from "../../../components/records/used-by.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";
import type { AppliedImport } from "../import/import-dialog.tsx";
import type { TestSample } from "../sample/test-sample.ts";
import { Warnings } from "../warnings.tsx";
import { ConnectionTest, useConnectionTest } from "./connection-test.tsx";
import { BLANK_CONNECTOR, definitionOf, inputOf } from "./request-draft.ts";
import { RequestFields } from "./request-fields.tsx";
import type { Review } from "./review.ts";

const CONNECTORS = "/projects/{project}/connectors";

const ImportDialog = lazy(async () => ({ default: (await import("../import/import-dialog.tsx")).ImportDialog }));

interface RequestSheetProps {
  /** `null` for a new one. */
  connector: Connector | null;
  sample: TestSample;
  onSaved(connector: Connector): void;
  onClose(): void;
}

/** Until the first edit, what the server says holds. */
function savedReview(connector: Connector | null): Review {
  return {
    needs: connector ?? { variables: [], file_columns: [] },
    warnings: connector?.warnings ?? [],
    bodyError: undefined,
  };
}

export function RequestSheet({ connector, sample, onSaved, onClose }: RequestSheetProps): ReactNode {
  const { params } = useProject();
  const formId = useId();
  const readOnly = useRoleReason("admin");
  const saved = connector ? inputOf(connector) : BLANK_CONNECTOR;
  const draft = useDraft(saved, connector?.etag);
  const [importing, setImporting] = useState(false);
  const [imported, setImported] = useState({ count: 0, warnings: [] as string[] });

  const definition = definitionOf(draft.values);
  const checks = useLazyModule("request checks", () => import("./review.ts"), draft.dirty);
  const { needs, warnings, bodyError } =
    checks && draft.dirty ? checks.reviewRequest(definition) : savedReview(connector);
  const test = useConnectionTest(definition, connector?.id);
  const input = { ...draft.values, ...definition };
  const save = useAction(
    async (typed: typeof input) => {
      const body = (await import("./review.ts")).checkedInput(typed);
      if (!connector) return api.post(CONNECTORS, { params, body });
      const request = { params: { ...params, connector: connector.id }, body };
      return draft.save((headers) => api.put(`${CONNECTORS}/{connector}`, { ...request, headers }));
    },
    { inlineError: true, onDone: onSaved },
  );
  // A refusal says nothing about values that were typed after it.
  const error = ((isStale(save.error) || sameJson(save.variables, input)) && save.error) || test.error;

  function apply({ definition: request, question, warnings: notes }: AppliedImport): void {
    draft.replace({ ...request, name: input.name, description: input.description });
    if (question) sample.change({ input: question });
    setImported({ count: imported.count + 1, warnings: notes });
    setImporting(false);
  }

  const importButton = !connector && (
    <Button icon={Import} needs="admin" onClick={() => setImporting(true)}>
      Import from…
    </Button>
  );
  const footer = (
    <>
      {connector?.active && (
        <p className="grow basis-56 text-muted text-xs">
          A changed request is inactive until you test and activate it again. A new value for a secret is not a change.
        </p>
      )}
      <SheetCancel />
      <Button type="submit" form={formId} variant="primary" needs="admin" loading={save.isPending}>
        {connector ? "Save changes" : "Save & configure output"}
      </Button>
    </>
  );
  return (
    <Sheet
      size="lg"
      title={connector ? "Edit request" : "New connector"}
      description={connector?.name ?? "Step 1 of 2: how to call your system."}
      dirty={draft.dirty}
      {...{ footer, onClose }}
    >
      <Form id={formId} error={error} onSubmit={() => save.mutate(input)} className="gap-5">
        {readOnly && <Notice title="You can read this request, but not edit it">{readOnly}</Notice>}
        {connector && <UsedBy record={connector} />}
        <Warnings title="From the import" warnings={imported.warnings} />
        <fieldset disabled={Boolean(readOnly)} className="flex min-w-0 flex-col gap-5">
          <Section title="Basics" actions={importButton}>
            <div className="grid gap-4 sm:grid-cols-2">
              <Field
                label="Name"
                name="name"
                error={problemOf(error)?.code === "name_taken" ? "This name is taken." : undefined}
              >
                <Input
                  required
                  autoFocus={!connector}
                  maxLength={200}
                  placeholder="Support assistant"
                  {...draft.bind("name")}
                />
              </Field>
              <Field label="Description" name="description" optional>
                <Input maxLength={2000} {...draft.bind("description")} />
              </Field>
            </div>
          </Section>
          {/* An import starts the fields afresh, so that the folded ones that it filled are open. */}
          <RequestFields key={imported.count} savedId={connector?.id} {...{ draft, saved, bodyError }} />
        </fieldset>
        <Warnings warnings={warnings} />
      </Form>
      {!readOnly && <ConnectionTest {...{ test, sample, needs }} />}
      <Suspense>{importing && <ImportDialog onApply={apply} onClose={() => setImporting(false)} />}</Suspense>
    </Sheet>
  );
}
