import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Layers, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Suite } from "../../../src/core/contracts/suite.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Field, Form } from "../../components/forms/form.tsx";
import { Select } from "../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../components/forms/unsaved-edits.ts";
import { Button } from "../../components/ui/button.tsx";
import { Card, Page } from "../../components/ui/page.tsx";
import { useSettled } from "../../components/ui/settled.ts";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { NewRunButton } from "../runs/list/new-run-button.tsx";
import { Forecast } from "../runs/new/forecast.tsx";
import { rowsOf, VariantFields, variantsOf } from "./variant-fields.tsx";

const FORECASTS = "/projects/{project}/experiment-forecasts";
const PAUSE_MS = 250;

export function NewExperimentPage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const suites = useApiList("/projects/{project}/suites", { params });
  const parent = (
    <Link to="/projects/$project/experiments" params={params} activeOptions={{ exact: true }}>
      Experiments
    </Link>
  );
  return (
    <Page title="New experiment" parent={parent}>
      <Loaded query={suites}>
        {(all) => {
          const suite = all.find(({ id }) => id === url.suite) ?? all[0];
          return suite ? (
            <ExperimentForm key={suite.id} suites={all} suite={suite} />
          ) : (
            <EmptyState icon={Layers} title="An experiment needs a suite" action={<NewRunButton />}>
              Your first run saves one.
            </EmptyState>
          );
        }}
      </Loaded>
    </Page>
  );
}

function ExperimentForm({ suites, suite }: { suites: Suite[]; suite: Suite }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const [, setUrl] = useUrlState();
  const [initial] = useState(() => rowsOf(suite));
  const [rows, setRows] = useState(initial);
  useUnsavedEdits(rows !== initial);
  const body = { suite: suite.id, variants: rows === initial && suite.variants ? undefined : variantsOf(rows) };
  const missing = rows.length < 2 || rows.some(({ name }) => !name.trim()) ? "Name at least two variants." : undefined;
  const settled = useSettled(JSON.stringify(missing ? null : body), PAUSE_MS);
  const forecast = useQuery({
    queryKey: [FORECASTS, params, settled],
    queryFn: ({ signal }) => api.post(FORECASTS, { params, body: JSON.parse(settled), signal }),
    enabled: settled !== "null",
    placeholderData: keepPreviousData,
  });
  const start = useAction(() => api.post("/projects/{project}/experiments", { params, body }), {
    inlineError: true,
    onDone: ({ id }) =>
      navigate({
        to: "/projects/$project/experiments/$experiment",
        params: { ...params, experiment: id },
        ignoreBlocker: true,
      }),
  });

  return (
    <Form error={start.error} onSubmit={() => start.mutate()}>
      <div className="grid @3xl:grid-cols-[minmax(0,1fr)_19rem] items-start gap-x-10 gap-y-6">
        <div className="flex flex-col gap-6">
          <Field label="Suite" name="suite" hint="Every variant gets its cases and evaluators.">
            <Select
              value={suite.id}
              onValue={(id) => setUrl({ suite: id })}
              options={suites.map(({ id, name }) => ({ value: id, label: name }))}
            />
          </Field>
          <VariantFields value={rows} onValue={setRows} />
        </div>
        <Card role="region" aria-label="Forecast" className="@3xl:sticky top-6 flex flex-col gap-3 bg-subtle">
          <h2 className="font-semibold text-base">What it will do</h2>
          <Forecast forecast={forecast} missing={missing} />
          <Button
            type="submit"
            variant="primary"
            size="lg"
            icon={Play}
            needs="member"
            disabledReason={missing}
            loading={start.isPending}
          >
            Start experiment
          </Button>
        </Card>
      </div>
    </Form>
  );
}
