import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Play, Square, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Drafting, Drafts } from "../../../src/core/contracts/drafting.ts";
import { isActive } from "../../../src/core/contracts/run-status.ts";
import { counted, formatCount } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { apiQuery } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { confirm } from "../../components/overlays/confirm.tsx";
import { StatusChip } from "../../components/results/status.tsx";
import { Disclosure } from "../../components/ui/blocks.tsx";
import { Button, IconButton } from "../../components/ui/button.tsx";
import { keyed } from "../../components/ui/keyed.ts";
import { Notice } from "../../components/ui/notice.tsx";
import { Page } from "../../components/ui/page.tsx";
import { ProgressBar } from "../../components/ui/progress.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { formatCost } from "../../text/numbers.ts";
import { DraftReview } from "./draft-review.tsx";

const DRAFTING = "/projects/{project}/draftings/{drafting}";
const REFRESH_MS = 1_000;

type Params = { project: string; drafting: string };

export function DraftsPage(): ReactNode {
  const { drafting: id = "" } = useParams({ strict: false });
  const params = { ...useProject().params, drafting: id };
  const drafting = useQuery({
    ...apiQuery(DRAFTING, { params }),
    refetchInterval: ({ state }) => (state.data && isActive(state.data.status) ? REFRESH_MS : false),
  });
  const draftsQuery = apiQuery(`${DRAFTING}/drafts`, { params });
  const drafts = useQuery({
    ...draftsQuery,
    queryKey: [...draftsQuery.queryKey, drafting.data?.counts],
    enabled: drafting.data !== undefined,
    placeholderData: keepPreviousData,
  });

  return (
    <Loaded query={drafting}>
      {(shown) => (
        <Page
          title={shown.name}
          parent={
            <Link to="/projects/$project/datasets/drafts" params={params}>
              Draft cases
            </Link>
          }
          badges={<StatusChip status={shown.status} />}
          actions={<Actions drafting={shown} params={params} />}
        >
          <Progress drafting={shown} missing={drafts.data?.missing ?? []} />
          <Loaded query={drafts}>{({ items }) => <DraftReview key={id} drafting={shown} drafts={items} />}</Loaded>
        </Page>
      )}
    </Loaded>
  );
}

function Actions({ drafting: { status, counts }, params }: { drafting: Drafting; params: Params }): ReactNode {
  const navigate = useNavigate();
  const cancel = useAction(() => api.post(`${DRAFTING}/cancel`, { params }));
  const resume = useAction(() => api.post(`${DRAFTING}/resume`, { params }));
  const remove = useAction(() => api.delete(DRAFTING, { params }), {
    success: "Drafts deleted",
    onDone: () => navigate({ to: "/projects/$project/datasets/drafts", params, ignoreBlocker: true }),
  });
  async function askToRemove(): Promise<void> {
    const description = "The documents' text goes with them. Cases that you accepted stay in their datasets.";
    if (await confirm({ title: "Delete these drafts?", description, action: "Delete drafts", danger: true }))
      remove.mutate();
  }
  return (
    <>
      {isActive(status) && (
        <Button icon={Square} needs="member" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          Stop
        </Button>
      )}
      {!isActive(status) && (status !== "completed" || counts.errored > 0) && (
        <Button icon={Play} needs="member" loading={resume.isPending} onClick={() => resume.mutate()}>
          {status === "completed" ? "Retry errors" : "Resume"}
        </Button>
      )}
      <IconButton icon={Trash2} label="Delete these drafts" needs="member" onClick={askToRemove} />
    </>
  );
}

function Progress({ drafting, missing }: { drafting: Drafting; missing: Drafts["missing"] }): ReactNode {
  const { status, counts, calls, cost_usd, model, pause_reason, warnings } = drafting;
  const cost = cost_usd ? `, for ${formatCost(cost_usd)}` : "";
  return (
    <div className="flex flex-col gap-3">
      <p className="text-muted">
        {formatCount(counts.drafted)} of {counted(counts.total, "case")} drafted by {model}, in {counted(calls, "call")}
        {cost}. Each quote was found in its document. Whether the answer follows from it is yours to judge.
      </p>
      {status !== "completed" && (
        <ProgressBar
          label="Finished cases"
          total={counts.total}
          parts={[
            [counts.drafted, "bg-accent"],
            [counts.left_out, "bg-line-strong"],
            [counts.errored, "bg-warn-mark"],
          ]}
        />
      )}
      {pause_reason && (
        <Notice tone="warn" title="Drafting is paused">
          {pause_reason.message}
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      {missing.length > 0 && (
        <Disclosure summary={`Why ${counted(missing.length, "case has", "cases have")} no draft`}>
          <ul className="wrap-anywhere flex flex-col gap-1">
            {keyed(missing).map(([position, { source, message }]) => (
              <li key={position}>
                <span className="text-muted">{source}:</span> {message}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}
