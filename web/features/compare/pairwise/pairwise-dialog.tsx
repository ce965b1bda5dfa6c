import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { Comparison } from "../../../../src/core/contracts/comparison.ts";
import type { Pairwise } from "../../../../src/core/contracts/pairwise.ts";
import { isActive } from "../../../../src/core/contracts/run-status.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { preferenceWords } from "../../../../src/core/verdict/pairwise-verdict.ts";
import { reportedVerdict } from "../../../../src/core/verdict/reported-verdict.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { apiQuery, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Select, Textarea } from "../../../components/forms/input.tsx";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { CountsBar } from "../../runs/run-parts.tsx";
import { BlindVote } from "./blind-vote.tsx";

const PAIRWISE = "/projects/{project}/comparisons/{comparison}/pairwise";
const POLL_MS = 1_000;

/** Which of two runs answers better, where there is no expected answer to say. */
export function PairwiseDialog({ comparison, onClose }: { comparison: Comparison; onClose(): void }): ReactNode {
  const params = { ...useProject().params, comparison: comparison.id };
  const [isVoting, setVoting] = useState(false);
  const pairwise = useQuery({
    ...apiQuery(PAIRWISE, { params }),
    refetchInterval: ({ state }) => (state.data?.run && isActive(state.data.run.status) ? POLL_MS : false),
  });
  if (isVoting) return <BlindVote comparison={comparison.id} onClose={() => setVoting(false)} />;
  const { base, candidate } = comparison;
  return (
    <Dialog
      size="md"
      title="Which answers are better?"
      description={`Wins are those of run #${candidate.number} over run #${base.number}.`}
      onClose={onClose}
    >
      <Loaded query={pairwise}>
        {(found) => (
          <div className="flex flex-col gap-6">
            <Part title="By a judge">
              <Judged pairwise={found} />
              {!(found.run && isActive(found.run.status)) && <JudgeForm params={params} pairwise={found} />}
            </Part>
            <Part title="By people">
              <p>{peopleWords(found)}</p>
              <Button needs="member" className="self-start" onClick={() => setVoting(true)}>
                Vote blind
              </Button>
            </Part>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

function Judged({ pairwise: { run } }: { pairwise: Pairwise }): ReactNode {
  const { params } = useProject();
  if (!run) return <p>The judge sees each pair in both orders. If its choice changes with the order, that is a tie.</p>;
  return (
    <>
      {isActive(run.status) ? <CountsBar counts={run.counts} /> : <p>{reportedVerdict(run).reasons.join(" ")}</p>}
      <Link to="/projects/$project/runs/$run" params={{ ...params, run: run.id }} className="link self-start">
        Each pair, with the judge's reasons
      </Link>
    </>
  );
}

function JudgeForm({
  params,
  pairwise,
}: {
  params: { project: string; comparison: string };
  pairwise: Pairwise;
}): ReactNode {
  const judges = useApiList("/projects/{project}/judges", { params: useProject().params }).data ?? [];
  const [chosen, setJudge] = useState<string>();
  const [criteria, setCriteria] = useState("");
  const judge = chosen ?? judges[0]?.id ?? "";
  const body = { judge: judge || undefined, criteria: criteria.trim() || undefined };
  const start = useAction(() => api.post(PAIRWISE, { params, body }), { inlineError: true });
  return (
    <Form error={start.error} onSubmit={() => start.mutate()} className="mt-2 gap-3">
      <Field label="Judge" name="judge">
        <Select
          value={judge}
          onValue={setJudge}
          options={[
            ...judges.map(({ id, name }) => ({ value: id, label: name })),
            { value: "", label: "The candidate's own" },
          ]}
        />
      </Field>
      <Field label="What makes an answer better" name="criteria" optional>
        <Textarea rows={2} value={criteria} onValue={setCriteria} />
      </Field>
      <Button type="submit" variant="primary" needs="member" loading={start.isPending} className="self-start">
        {pairwise.run ? "Judge again" : "Judge"}, in up to {counted(pairwise.judge_calls, "call")}
      </Button>
    </Form>
  );
}

function peopleWords({ people }: Pairwise): string {
  if (!people.win_rate) return "Nobody has voted yet. A voter is not told which answer is whose.";
  const agreement =
    people.judged > 0
      ? ` The judge agreed with ${formatCount(people.agreed)} of ${counted(people.judged, "vote")}.`
      : "";
  return preferenceWords(people, people.win_rate) + agreement;
}
