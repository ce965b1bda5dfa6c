import { useNavigate } from "@tanstack/react-router";
import { Anchor, Download, GitCompareArrows, Info, Play, RefreshCw, RotateCw, Square, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ReportFormat } from "../../../../src/core/contracts/comparison.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../../components/overlays/menu.tsx";
import { Button, ButtonLink } from "../../../components/ui/button.tsx";
import { REPORT_NAMES } from "../report-names.ts";
import { isWorking } from "../run-state.ts";
import { ApproveDialog } from "./approve-dialog.tsx";
import { useOwnApproval } from "./baseline-notes.tsx";
import { DetailsDialog } from "./details-dialog.tsx";
import { RescoreDialog } from "./rescore.tsx";

const FORMATS = Object.entries(REPORT_NAMES) as [ReportFormat, string][];

export function RunActions({ run, isBaseline }: { run: Run; isBaseline: boolean }): ReactNode {
  const project = useProject().params;
  const params = { ...project, run: run.id };
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"approve" | "rescore" | "details">();
  const close = (): void => setDialog(undefined);
  const unfinished = run.status === "completed" ? undefined : "The run has not completed.";
  // Extra attempts are in no count of errors. Theirs show as a question that they left open.
  const leftOpen =
    run.verdict?.outcome !== "fail" &&
    run.verdict?.checks?.broken.some(({ doubt }) => doubt !== "unproven") &&
    run.extra_attempts_allowed &&
    !run.rescored_from;
  const failedApproval = useOwnApproval(run)?.failure;
  const hasErrors = run.errors.endpoint + run.errors.scoring > 0 || leftOpen || failedApproval;

  const control = useAction((action: "cancel" | "resume" | "retry") =>
    api.post(`/projects/{project}/runs/{run}/${action}`, { params }),
  );
  const controlFor = (action: "cancel" | "resume" | "retry") =>
    ({
      needs: "member",
      loading: control.isPending && control.variables === action,
      onClick: () => control.mutate(action),
    }) as const;
  const remove = useAction(() => api.delete("/projects/{project}/runs/{run}", { params }), {
    success: "Run deleted",
    onDone: () => navigate({ to: "/projects/$project/runs", params: project }),
  });

  async function askToRemove(): Promise<void> {
    const description = "Its results and reviews go with it. This cannot be undone.";
    if (await confirm({ title: `Delete run #${run.number}?`, description, action: "Delete run", danger: true })) {
      remove.mutate();
    }
  }

  return (
    <>
      {(isWorking(run) || run.status === "paused") && (
        <Button
          icon={Square}
          tooltip={
            run.verdict
              ? "Stops the extra attempts. The results stay."
              : "Keeps the results so far. You can resume later."
          }
          {...controlFor("cancel")}
        >
          Cancel run
        </Button>
      )}
      {(run.status === "paused" || run.status === "cancelled") && (
        <Button variant="primary" icon={Play} {...controlFor("resume")}>
          Resume
        </Button>
      )}
      {run.status === "completed" && hasErrors && (
        <Button icon={RotateCw} tooltip="Redoes only the calls and scores that errored." {...controlFor("retry")}>
          Retry errors
        </Button>
      )}
      {run.status === "completed" && (
        <ButtonLink
          to="/projects/$project/runs/new"
          params={project}
          search={{ suite: run.suite.id }}
          icon={Play}
          needs="member"
        >
          <span className="max-sm:sr-only">Run again</span>
        </ButtonLink>
      )}
      <Menu
        trigger={
          <Button icon={Download}>
            <span className="max-sm:sr-only">Export</span>
          </Button>
        }
      >
        {FORMATS.map(([format, name]) => (
          <MenuItem
            key={format}
            download={api.url("/projects/{project}/runs/{run}/report", { params, query: { format } })}
          >
            {name}
          </MenuItem>
        ))}
      </Menu>
      {run.status === "completed" && !isBaseline && (
        <Button
          variant={run.verdict?.outcome === "pass" ? "primary" : "secondary"}
          icon={Anchor}
          needs="admin"
          onClick={() => setDialog("approve")}
        >
          Approve
        </Button>
      )}
      <Menu>
        <MenuItem icon={Info} onSelect={() => setDialog("details")}>
          Details
        </MenuItem>
        <MenuItem
          icon={GitCompareArrows}
          disabledReason={unfinished}
          onSelect={() =>
            navigate({ to: "/projects/$project/compare", params: project, search: { candidate: run.id } })
          }
        >
          Compare with another run
        </MenuItem>
        <MenuItem icon={RefreshCw} needs="member" disabledReason={unfinished} onSelect={() => setDialog("rescore")}>
          Score again
        </MenuItem>
        <MenuSeparator />
        <MenuItem
          icon={Trash2}
          danger
          needs="member"
          disabledReason={isBaseline ? "It is its suite's baseline." : undefined}
          onSelect={askToRemove}
        >
          Delete run
        </MenuItem>
      </Menu>
      {dialog === "approve" && <ApproveDialog run={run} onClose={close} />}
      {dialog === "rescore" && <RescoreDialog run={run.id} suite={run.suite} onClose={close} />}
      {dialog === "details" && <DetailsDialog run={run} onClose={close} />}
    </>
  );
}
