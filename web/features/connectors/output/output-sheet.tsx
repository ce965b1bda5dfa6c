import { Pencil } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Connector } from "../../../../src/core/contracts/connector.ts";
import type { TestResult } from "../../../../src/core/contracts/connector-test.ts";
import { LIST_FIELDS, STANDARD_FIELDS } from "../../../../src/core/contracts/constants.ts";
import { KIND_NAMES, kindOf, mappingFor, methodOf } from "../../../../src/core/protocols/kinds.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useLazyModule } from "../../../api/lazy-module.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useInspection } from "../../../components/calls/inspection.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Form } from "../../../components/forms/form.tsx";
import { Sheet, SheetCancel } from "../../../components/overlays/sheet.tsx";
import { UsedBy } from "../../../components/records/used-by.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";
import { Loaded } from "../../../components/ui/states.tsx";
import { confirmAnswerPath } from "../confirm-answer-path.ts";
import { activationObstacle } from "../obstacles.ts";
import type { TestSample } from "../sample/test-sample.ts";
import { Warnings } from "../warnings.tsx";
import { FormatFields } from "./format-fields.tsx";
import {
  type MappingValues,
  type PathTarget,
  pathAt,
  readMapping,
  valuesOf,
  withPickedPath,
} from "./mapping-values.ts";
import { PathFields } from "./path-fields.tsx";
import { ResponsePanel } from "./response-panel.tsx";
import { SavedTest } from "./saved-test.tsx";
import { shownResponse } from "./shown-response.ts";
import { STANDARD_FIELD_WORDS } from "./standard-fields.ts";

const CONNECTOR = "/projects/{project}/connectors/{connector}";

interface OutputSheetProps {
  connector: Connector;
  sample: TestSample;
  onEditRequest(): void;
  onClose(): void;
}

/** A test and its response on the left, and where each value is in that response on the right. */
export function OutputSheet({ connector, sample, onEditRequest, onClose }: OutputSheetProps): ReactNode {
  const params = { ...useProject().params, connector: connector.id };
  const formId = useId();
  const readOnly = useRoleReason("admin");
  const tests = useApi(`${CONNECTOR}/test`, { params });
  const draft = useDraft(valuesOf(connector.response), connector.etag);
  const [focused, setFocused] = useState<PathTarget>("actual_output");
  const [freshTestAt, setFreshTestAt] = useState<string>();

  const { values } = draft;
  const kind = kindOf(connector);
  // What is saved has no errors, and the server has tried it on the response. Only an edit needs that code here.
  const checks = useLazyModule(
    "mapping checks",
    () => import("./mapping-checks.ts"),
    draft.dirty || values.dialect === "own",
  );
  const pathError = (path: string): string | undefined => checks?.pathError(path);
  const read = (typed: MappingValues) => readMapping(typed, kind === "websocket", checks?.readDialect);
  const { mapping, dialectError, customErrors } = read(values);
  const paths = [...STANDARD_FIELDS.map((field) => values[field]), ...values.custom.map(({ path }) => path)];
  const hasError = Boolean(dialectError) || customErrors.some(Boolean) || paths.some(pathError);
  const problem = hasError ? "Correct the fields that show an error first." : undefined;
  const dirty = hasError || JSON.stringify(mapping) !== JSON.stringify(read(valuesOf(connector.response)).mapping);
  const response = shownResponse(tests.data, connector.last_test?.stale ?? false);
  const asRead = mappingFor(connector, mapping);
  const inspection =
    useInspection(asRead, dirty ? response?.body : undefined, response?.input) ?? response?.inspection ?? undefined;

  // The custom field that had the focus may have been removed since.
  const target = typeof focused === "number" && focused >= values.custom.length ? "actual_output" : focused;
  const picking = {
    label: typeof target === "number" ? `Custom field ${target + 1}` : STANDARD_FIELD_WORDS[target].label,
    path: pathAt(values, target),
    wantsList: LIST_FIELDS.includes(String(target)),
    onPick: (path: string) => draft.change(withPickedPath(values, target, path)),
  };

  /** A first test that passes fills the paths, as a quick eval does. What was typed stays. */
  async function onTested(test: TestResult): Promise<void> {
    setFreshTestAt(test.tested_at);
    if (!test.ok || readOnly || connector.active || kind !== "http" || paths.some(Boolean) || mapping.dialect) return;
    const { suggestResponse } = await import("../../../../src/core/quick/mapping.ts");
    const { response: suggested } = await suggestResponse(connector, test, { format: mapping.format });
    draft.change(
      Object.fromEntries(STANDARD_FIELDS.flatMap((field) => (suggested[field] ? [[field, suggested[field]]] : []))),
    );
  }

  const saveMapping = (): Promise<Connector> =>
    draft.save((headers) => api.put(`${CONNECTOR}/response`, { params, body: mapping, headers }));
  const closing = { inlineError: true, onDone: onClose };
  const save = useAction(saveMapping, { ...closing, success: "Output saved" });
  const activate = useAction(
    async () => {
      if (dirty) await saveMapping();
      return api.post(`${CONNECTOR}/activate`, { params });
    },
    { ...closing, success: "Connector activated" },
  );

  const { active } = connector;
  async function askToSave(): Promise<void> {
    if (!active || !dirty || (await confirmAnswerPath(asRead, response?.body, "Save anyway"))) save.mutate();
  }
  async function askToActivate(): Promise<void> {
    if (await confirmAnswerPath(asRead, response?.body, "Activate anyway")) activate.mutate();
  }
  const obstacle = problem ?? activationObstacle(connector, mapping);
  const footer = (
    <>
      <div className="grow">
        <Button variant="ghost" icon={Pencil} needs="admin" onClick={onEditRequest}>
          Edit request
        </Button>
      </div>
      <span className="max-sm:hidden">
        <SheetCancel>{dirty ? "Cancel" : "Close"}</SheetCancel>
      </span>
      <Button
        type="submit"
        form={formId}
        variant={active ? "primary" : "secondary"}
        needs="admin"
        disabledReason={problem}
        loading={save.isPending}
      >
        {active ? "Save changes" : "Save draft"}
      </Button>
      {!active && (
        <Button
          variant="primary"
          needs="admin"
          disabledReason={obstacle}
          loading={activate.isPending}
          onClick={askToActivate}
        >
          Activate
        </Button>
      )}
    </>
  );
  const description = (
    <span className="flex min-w-0 items-center gap-2">
      <span className="truncate font-medium text-ink">{connector.name}</span>
      <StatusChip status={active ? "active" : "inactive"} />
      <span className="min-w-0 flex-1 truncate font-mono text-xs max-sm:hidden">
        {methodOf(connector)} {connector.url}
      </span>
    </span>
  );
  return (
    <Sheet size="xl" title="Configure output" {...{ description, footer, dirty, onClose }}>
      <div className="grid gap-y-6 lg:-my-5 lg:h-[calc(100%+2.5rem)] lg:grid-cols-2 lg:grid-rows-1">
        <div className="relative flex min-w-0 flex-col gap-4 lg:-ml-5 lg:overflow-y-auto lg:border-r lg:p-5">
          <UsedBy record={connector} />
          <Warnings warnings={connector.warnings} />
          <SavedTest
            {...{ connector, mapping, saveMapping, sample }}
            mappingProblem={problem}
            lastTest={tests.data?.last_test}
            onTested={onTested}
          />
          <Loaded query={tests}>
            {() => (
              <ResponsePanel
                {...{ response, inspection }}
                isFresh={response?.tested_at === freshTestAt}
                target={readOnly ? undefined : picking}
              />
            )}
          </Loaded>
        </div>
        <div className="relative min-w-0 max-lg:border-t max-lg:pt-5 lg:-mr-5 lg:overflow-y-auto lg:p-5">
          <Section title="Mapping">
            {readOnly && <Notice title="You can read this mapping, but not edit it">{readOnly}</Notice>}
            <Form id={formId} error={activate.error ?? save.error} onSubmit={askToSave}>
              <fieldset disabled={Boolean(readOnly)} className="flex min-w-0 flex-col gap-4">
                {kind === "http" ? (
                  <FormatFields {...{ draft, inspection, dialectError }} dialectAsYaml={checks?.dialectAsYaml} />
                ) : (
                  <p className="text-muted">
                    {KIND_NAMES[kind]} replies are joined into content, which is the answer unless you set another path.
                  </p>
                )}
                <PathFields
                  {...{ draft, inspection, customErrors, pathError }}
                  target={response && !readOnly ? target : undefined}
                  onTarget={setFocused}
                />
              </fieldset>
              {active && !asRead.actual_output && (
                <Notice tone="warn">Saving without an actual output path deactivates this connector.</Notice>
              )}
            </Form>
          </Section>
        </div>
      </div>
    </Sheet>
  );
}
