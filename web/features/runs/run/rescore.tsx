import type { UseMutationResult } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { Button } from "../../../components/ui/button.tsx";

function useRescore(run: string, inlineError: boolean): UseMutationResult<Run, Error, string> {
  const { params } = useProject();
  const navigate = useNavigate();
  return useAction(
    (suite: string) =>
      api.post("/projects/{project}/runs/{run}/rescore", { params: { ...params, run }, body: { suite } }),
    {
      inlineError,
      onDone: ({ id }) => navigate({ to: "/projects/$project/runs/$run", params: { ...params, run: id } }),
    },
  );
}

export function RescoreDialog({ run, onClose }: { run: Run; onClose(): void }): ReactNode {
  const { params } = useProject();
  const suites = useApiList("/projects/{project}/suites", { params }).data ?? [run.suite];
  const [chosen, setChosen] = useState(run.suite.id);
  const suite = suites.some(({ id }) => id === chosen) ? chosen : "";
  const rescore = useRescore(run.id, true);
  return (
    <FormDialog
      submit="Score again"
      action={{ ...rescore, mutate: () => rescore.mutate(suite) }}
      title={`Score run #${run.number} again`}
      description="The stored answers are scored anew, as a new run. Your endpoint is not called."
      onClose={onClose}
    >
      <Field label="Suite" name="suite" hint="Its evaluators, judge and gate are used as they are now.">
        <Select
          required
          placeholder="Choose a suite"
          value={suite}
          onValue={setChosen}
          options={suites.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </Field>
    </FormDialog>
  );
}

/** The way out of a verdict that is invalid because the evaluators changed since the baseline. */
export function RescoreBaselineButton({ baselineRun, suite }: { baselineRun: string; suite: string }): ReactNode {
  const rescore = useRescore(baselineRun, false);
  return (
    <Button
      size="sm"
      icon={RefreshCw}
      needs="member"
      tooltip="Makes a new run from the baseline's stored answers. Approve that one, then run the suite again."
      loading={rescore.isPending}
      onClick={() => rescore.mutate(suite)}
    >
      Score the baseline anew
    </Button>
  );
}
