import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Download, RotateCw, Square, Trash2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { EXPERIMENT_FORMATS } from "../../../src/core/contracts/constants.ts";
import type { Experiment } from "../../../src/core/contracts/experiment.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { apiQuery, queryClient } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { confirm } from "../../components/overlays/confirm.tsx";
import { Menu, MenuItem } from "../../components/overlays/menu.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Page } from "../../components/ui/page.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { REPORT_NAMES } from "../runs/report-names.ts";
import { ExperimentCases } from "./experiment-cases.tsx";
import { TradeOffPlot } from "./trade-off-plot.tsx";
import { PairTable, VariantTable } from "./variant-tables.tsx";

const EXPERIMENT = "/projects/{project}/experiments/{experiment}";
const POLL_MS = 1_000;

export function ExperimentPage(): ReactNode {
  const { experiment: id } = useParams({ from: "/projects/$project/experiments/$experiment" });
  const { params } = useProject();
  const query = useQuery({
    ...apiQuery(EXPERIMENT, { params: { ...params, experiment: id } }),
    refetchInterval: ({ state }) =>
      state.data?.variants.some(({ status }) => status === "running" || status === "queued") ? POLL_MS : false,
  });
  const statuses = query.data?.variants.map(({ status }) => status).join();
  // An approval comes into force as its run completes again.
  useEffect(() => {
    if (statuses) void queryClient.invalidateQueries({ queryKey: ["/projects/{project}/baselines"] });
  }, [statuses]);
  const parent = (
    <Link to="/projects/$project/experiments" params={params} activeOptions={{ exact: true }}>
      Experiments
    </Link>
  );
  return (
    <Page
      width="full"
      title={query.data?.suite.name ?? "Experiment"}
      parent={parent}
      actions={query.data && <Actions experiment={query.data} />}
    >
      <Loaded query={query}>
        {(experiment) => (
          <div className="flex grow flex-col gap-4">
            <h2 aria-live="polite" className="wrap-anywhere font-semibold text-lg tracking-tight">
              {experiment.summary}
            </h2>
            {experiment.warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
            <VariantTable experiment={experiment} />
            {experiment.status === "completed" && (
              <>
                <div className="grid shrink-0 @4xl:grid-cols-2 items-start gap-4">
                  <TradeOffPlot experiment={experiment} />
                  <PairTable experiment={experiment} />
                </div>
                <ExperimentCases experiment={experiment} />
              </>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ experiment: { id, status, best, variants } }: { experiment: Experiment }): ReactNode {
  const project = useProject().params;
  const params = { ...project, experiment: id };
  const navigate = useNavigate();
  const control = useAction((action: "cancel" | "retry") => api.post(`${EXPERIMENT}/${action}`, { params }));
  const remove = useAction(() => api.delete(EXPERIMENT, { params }), {
    success: "Experiment deleted",
    onDone: () => navigate({ to: "/projects/$project/experiments", params: project }),
  });
  const isOpen = status !== "completed" || (best.length === 0 && variants.some(({ counts }) => counts.errored > 0));

  async function askToRemove(): Promise<void> {
    const question = {
      title: "Delete this experiment?",
      description: "Its runs stay.",
      action: "Delete experiment",
      danger: true,
    };
    if (await confirm(question)) remove.mutate();
  }

  return (
    <>
      {status === "running" ? (
        <Button icon={Square} needs="member" loading={control.isPending} onClick={() => control.mutate("cancel")}>
          Cancel
        </Button>
      ) : (
        isOpen && (
          <Button icon={RotateCw} needs="member" loading={control.isPending} onClick={() => control.mutate("retry")}>
            {status === "completed" ? "Retry errors" : "Resume"}
          </Button>
        )
      )}
      <Menu trigger={<Button icon={Download}>Export</Button>}>
        {EXPERIMENT_FORMATS.map((format) => (
          <MenuItem key={format} download={api.url(`${EXPERIMENT}/report`, { params, query: { format } })}>
            {REPORT_NAMES[format]}
          </MenuItem>
        ))}
      </Menu>
      <Menu>
        <MenuItem icon={Trash2} danger needs="member" onSelect={askToRemove}>
          Delete experiment
        </MenuItem>
      </Menu>
    </>
  );
}
