import { useQuery } from "@tanstack/react-query";
import { Anchor } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { useActiveBaselines } from "../baselines.ts";

const FORECASTS = "/projects/{project}/approval-forecasts";
const WITHOUT_EXTRA_ATTEMPTS =
  "No calls are made. Later runs cannot confirm that a single case broke, and call that inconclusive.";

interface ApproveDialogProps {
  run: Run;
  /** Accepts this case alone. */
  caseId?: string;
  onClose(): void;
}

/** Says what the extra attempts will cost and what is given up, before either happens. */
export function ApproveDialog({ run, caseId, onClose }: ApproveDialogProps): ReactNode {
  const { params } = useProject();
  const [extraAttempts, setExtraAttempts] = useState(true);
  const body = { run: run.id, cases: caseId === undefined ? undefined : [caseId] };
  const forecast = useQuery({
    queryKey: [FORECASTS, params, body],
    queryFn: ({ signal }) => api.post(FORECASTS, { params, body, signal }),
    gcTime: 0,
  });
  const words = wordsFor(run, caseId);
  const approve = useAction(
    () => api.post("/projects/{project}/baselines", { params, body: { ...body, extra_attempts: extraAttempts } }),
    {
      inlineError: true,
      onDone: ({ status, failure }) => {
        if (failure) toast(failure.message, "fail");
        else toast(status === "pending" ? words.pending : words.done);
        onClose();
      },
    },
  );

  return (
    <FormDialog
      submit={words.submit}
      action={approve}
      disabledReason={forecast.data ? undefined : "Its cost is not known yet."}
      title={words.title}
      description={words.description}
      onClose={onClose}
    >
      <Loaded query={forecast}>
        {({ extra_attempts, attempts, summary, warnings }) => (
          <>
            {extra_attempts && attempts > 0 ? (
              <Checkbox
                label="Make extra attempts"
                hint={extraAttempts ? summary : WITHOUT_EXTRA_ATTEMPTS}
                checked={extraAttempts}
                onChecked={setExtraAttempts}
              />
            ) : (
              <Notice>{summary}</Notice>
            )}
            {warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

function wordsFor(
  { number, suite, selection, experiment_id }: Run,
  caseId: string | undefined,
): Record<"title" | "description" | "submit" | "pending" | "done", string> {
  if (caseId === undefined && !selection) {
    return {
      title: `Approve run #${number}`,
      description: `It becomes the baseline that later runs of ${suite.name} are judged against.${experiment_id ? " The suite keeps its own set-up, so give it this variant's as you ship that." : ""}`,
      submit: "Approve as baseline",
      pending: `Run #${number} becomes the baseline after its extra attempts`,
      done: `Run #${number} is now the baseline`,
    };
  }
  const what = caseId === undefined ? "these cases" : "this case";
  return {
    title: `Accept ${what} as in run #${number}`,
    description: `The baseline of ${suite.name} changes for ${what} alone. Later runs are judged by it; this run keeps its verdict.`,
    submit: `Accept ${what}`,
    pending: `The baseline takes ${what} after the extra attempts`,
    done: `The baseline now has ${what} as in run #${number}`,
  };
}

/** Offered where the suite has a baseline that is not this run. */
export function AcceptCaseButton({ run, caseId }: { run: Run; caseId: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const baseline = useActiveBaselines().find(({ suite_id }) => suite_id === run.suite.id);
  if (!run.verdict || !baseline || baseline.run_id === run.id) return null;
  return (
    <>
      <Button
        size="sm"
        icon={Anchor}
        needs="admin"
        aria-keyshortcuts="a"
        tooltip="Take this case into the baseline as it is here, and leave the others."
        onClick={() => setOpen(true)}
      >
        Accept
      </Button>
      {isOpen && <ApproveDialog run={run} caseId={caseId} onClose={() => setOpen(false)} />}
    </>
  );
}
