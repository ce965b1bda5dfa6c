import { GitCompareArrows, Keyboard } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { counted } from "../../../../src/core/text.ts";
import { baseToCompare } from "../../../../src/core/verdict/baseline/base-to-compare.ts";
import { useProject } from "../../../app/project.ts";
import { ButtonLink } from "../../../components/ui/button.tsx";
import { useActiveBaselines } from "../baselines.ts";
import { STARTERS } from "../starters.ts";
import { RescoreButton } from "./rescore.tsx";

export function NextStep({ run }: { run: Run }): ReactNode {
  const { params } = useProject();
  const active = useActiveBaselines().find(({ suite_id }) => suite_id === run.suite.id);
  const baseline = run.verdict?.baseline;
  if (run.status === "completed" && active?.run_id === run.id) {
    const search = { edit: "new", suite: run.suite.id };
    return STARTERS.map(({ label, icon, to }) => (
      <ButtonLink key={to} {...{ to, params, search, icon }} size="sm" needs="admin">
        {label}
      </ButtonLink>
    ));
  }
  if (run.status !== "completed" || !baseline || baseline.run_id === run.id) return null;
  if (run.verdict?.codes.includes("scoring_changed") && active?.run_id && active.run_id !== run.id) {
    return active.id === baseline.id ? (
      <RescoreButton run={active.run_id} suite={run.suite} approve />
    ) : (
      <RescoreButton run={run.id} suite={run.suite} />
    );
  }
  const broke = run.verdict?.groups?.broke ?? 0;
  const search = { base: baseToCompare(baseline), candidate: run.id };
  const first = run.verdict?.confirmed[0] ?? run.verdict?.unconfirmed[0];
  return (
    <>
      <ButtonLink to="/projects/$project/compare" {...{ params, search }} size="sm" icon={GitCompareArrows}>
        {broke > 0 ? `See the ${counted(broke, "case")} that broke` : "Compare with baseline"}
      </ButtonLink>
      {broke > 0 && first !== undefined && (
        <ButtonLink
          to="/projects/$project/compare"
          params={params}
          search={{ ...search, case: first }}
          size="sm"
          icon={Keyboard}
        >
          Review one by one
        </ButtonLink>
      )}
    </>
  );
}
