import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Download, GitCompareArrows, Scale } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { Comparison } from "../../../src/core/contracts/comparison.ts";
import { api } from "../../api/api.ts";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Menu, MenuItem } from "../../components/overlays/menu.tsx";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Page } from "../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { REPORT_NAMES } from "../runs/report-names.ts";
import { CaseDrawer } from "./case-drawer.tsx";
import { Cases } from "./cases.tsx";
import { Changes } from "./changes.tsx";
import { Headline } from "./headline.tsx";
import { chosenPair } from "./pair.ts";
import { PairPicker } from "./pair-picker.tsx";

const PairwiseDialog = lazy(async () => ({ default: (await import("./pairwise/pairwise-dialog.tsx")).PairwiseDialog }));

const RUNS_OFFERED = 100;

export function ComparePage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const runs = useApi("/projects/{project}/runs", { params, query: { status: "completed", limit: RUNS_OFFERED } });
  const pair = chosenPair(url, runs.data?.items ?? []);
  const { base = "", candidate = "" } = pair;
  const comparison = useQuery({
    queryKey: ["comparison", params, pair],
    queryFn: ({ signal }) => api.post("/projects/{project}/comparisons", { params, body: { base, candidate }, signal }),
    enabled: base !== "" && candidate !== "",
  });
  const compared = comparison.data;

  return (
    <Page
      title="Compare"
      parent={
        <Link to="/projects/$project/runs" params={params}>
          Runs
        </Link>
      }
      width="full"
      actions={
        compared && (
          <>
            <PairwiseButton comparison={compared} />
            <Export comparison={compared} />
          </>
        )
      }
      aside={compared && url.case !== undefined && <CaseDrawer comparison={compared} caseId={url.case} />}
    >
      <Loaded query={runs}>
        {({ items }) =>
          items.length < 2 && !base ? (
            <TooFewRuns />
          ) : (
            <div className="flex grow flex-col gap-3">
              <PairPicker runs={items} pair={pair} comparison={compared} />
              {base && candidate ? (
                <Loaded query={comparison}>
                  {(loaded) => (
                    <>
                      <div className="grid shrink-0 @4xl:grid-cols-2 gap-3">
                        <Headline comparison={loaded} brief={url.case !== undefined} />
                        {url.case === undefined && <Changes comparison={loaded} />}
                      </div>
                      <Cases comparison={loaded} />
                    </>
                  )}
                </Loaded>
              ) : (
                <EmptyState icon={GitCompareArrows} title="Choose a run to compare with">
                  This suite has no earlier run. Any run of the same cases will do.
                </EmptyState>
              )}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function TooFewRuns(): ReactNode {
  const { params } = useProject();
  const action = (
    <ButtonLink to="/projects/$project/runs/new" params={params} variant="primary" needs="member">
      New run
    </ButtonLink>
  );
  return (
    <EmptyState icon={GitCompareArrows} title="Nothing to compare yet" action={action} className="pt-[14dvh]">
      Once two runs have completed, this page shows which cases broke, which were fixed, and whether it is noise.
    </EmptyState>
  );
}

function PairwiseButton({ comparison }: { comparison: Comparison }): ReactNode {
  const [url, setUrl] = useUrlState();
  const reason = comparison.base.run_id ? undefined : "A baseline file holds no answers.";
  return (
    <>
      <Button icon={Scale} disabledReason={reason} onClick={() => setUrl({ pairwise: "open" })}>
        Pairwise
      </Button>
      <Suspense>
        {url.pairwise && <PairwiseDialog comparison={comparison} onClose={() => setUrl({ pairwise: undefined })} />}
      </Suspense>
    </>
  );
}

function Export({ comparison }: { comparison: Comparison }): ReactNode {
  const params = { ...useProject().params, comparison: comparison.id };
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      {(["html", "csv", "md", "json"] as const).map((format) => (
        <MenuItem
          key={format}
          download={api.url("/projects/{project}/comparisons/{comparison}/report", { params, query: { format } })}
        >
          {REPORT_NAMES[format]}
        </MenuItem>
      ))}
    </Menu>
  );
}
