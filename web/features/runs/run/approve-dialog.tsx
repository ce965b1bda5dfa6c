import { type ReactNode, useState } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Loaded } from "../../../components/ui/states.tsx";

const WITHOUT_EXTRA_ATTEMPTS =
  "No calls are made. Later runs cannot confirm that a single case broke, and call that inconclusive.";

/** Says what the extra attempts will cost before they are made, and lets them be declined. */
export function ApproveDialog({ run, onClose }: { run: Run; onClose(): void }): ReactNode {
  const { params } = useProject();
  const [extraAttempts, setExtraAttempts] = useState(true);
  const forecast = useApi("/projects/{project}/runs/{run}/approval-forecast", { params: { ...params, run: run.id } });
  const broke = run.verdict?.groups?.broke ?? 0;
  const approve = useAction(
    () => api.post("/projects/{project}/baselines", { params, body: { run: run.id, extra_attempts: extraAttempts } }),
    {
      inlineError: true,
      onDone: ({ status }) => {
        const when = status === "pending" ? "becomes the baseline after its extra attempts" : "is now the baseline";
        toast(`Run #${run.number} ${when}`);
        onClose();
      },
    },
  );

  return (
    <FormDialog
      submit="Approve as baseline"
      action={approve}
      disabledReason={forecast.data ? undefined : "Its cost is not known yet."}
      title={`Approve run #${run.number}`}
      description={`It becomes the baseline that later runs of ${run.suite.name} are judged against.`}
      onClose={onClose}
    >
      <Loaded query={forecast}>
        {({ extra_attempts, summary, warnings }) => (
          <>
            {extra_attempts ? (
              <Checkbox
                label="Make extra attempts"
                hint={extraAttempts ? summary : WITHOUT_EXTRA_ATTEMPTS}
                checked={extraAttempts}
                onChecked={setExtraAttempts}
              />
            ) : (
              <Notice>{summary}</Notice>
            )}
            {broke > 0 && (
              <Notice tone="warn">
                Approving accepts the {counted(broke, "case")} that broke: later runs count{" "}
                {broke === 1 ? "it" : "them"} as still failing.
              </Notice>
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
