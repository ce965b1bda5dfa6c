import { useQuery } from "@tanstack/react-query";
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
import { Notice } from "../../../components/ui/notice.tsx";
import { Loaded } from "../../../components/ui/states.tsx";

const RESCORE = "/projects/{project}/runs/{run}/rescore";

interface RescoreDialogProps {
  run: string;
  /** The one to start from. */
  suite: Run["suite"];
  /** The run is the suite's baseline, and the new one takes its place. */
  approve?: boolean;
  onClose(): void;
}

export function RescoreDialog({ run, suite: own, approve, onClose }: RescoreDialogProps): ReactNode {
  const project = useProject().params;
  const params = { ...project, run };
  const navigate = useNavigate();
  const suites = useApiList("/projects/{project}/suites", { params: project }).data ?? [own];
  const [chosen, setChosen] = useState(own.id);
  const suite = suites.some(({ id }) => id === chosen) ? chosen : "";
  const forecast = useQuery({
    queryKey: [`${RESCORE}-forecasts`, params, suite],
    queryFn: ({ signal }) => api.post(`${RESCORE}-forecasts`, { params, body: { suite }, signal }),
    enabled: suite !== "",
  });
  const rescore = useAction(() => api.post(RESCORE, { params, body: { suite, approve } }), {
    inlineError: true,
    onDone: ({ id }) => {
      onClose();
      return navigate({ to: "/projects/$project/runs/$run", params: { ...params, run: id } });
    },
  });
  return (
    <FormDialog
      submit={approve ? "Score and approve" : "Score again"}
      action={rescore}
      disabledReason={forecast.data ? undefined : "Its cost is not known yet."}
      title={approve ? "Score the baseline anew" : "Score this run again"}
      description={`The stored answers are scored anew, as a new run${approve ? " that becomes the baseline" : ""}.`}
      onClose={onClose}
    >
      {!approve && (
        <Field label="Suite" name="suite" hint="Its evaluators, judge and gate are used as they are now.">
          <Select
            required
            placeholder="Choose a suite"
            value={suite}
            onValue={setChosen}
            options={suites.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Field>
      )}
      {suite !== "" && (
        <Loaded query={forecast}>
          {({ summary, warnings }) => <Notice>{[summary, ...warnings].join(" ")}</Notice>}
        </Loaded>
      )}
    </FormDialog>
  );
}

/** The way out of a verdict that is invalid because the evaluators changed: first the baseline, then the run. */
export function RescoreButton(props: Omit<RescoreDialogProps, "onClose">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={RefreshCw} needs={props.approve ? "admin" : "member"} onClick={() => setOpen(true)}>
        {props.approve ? "Score the baseline anew" : "Judge against the new baseline"}
      </Button>
      {isOpen && <RescoreDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
