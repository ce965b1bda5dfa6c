import { ArrowLeftRight, ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import type { ComparedSide, Comparison } from "../../../src/core/contracts/comparison.ts";
import type { Run } from "../../../src/core/contracts/run.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Field } from "../../components/forms/form.tsx";
import { Select } from "../../components/forms/input.tsx";
import { ButtonLink, IconButton } from "../../components/ui/button.tsx";
import { formatRelative } from "../../text/dates.ts";
import { useActiveBaselines } from "../runs/baselines.ts";
import type { Pair } from "./pair.ts";

interface PairPickerProps {
  runs: Run[];
  pair: Pair;
  comparison: Comparison | undefined;
}

export function PairPicker({ runs, pair, comparison }: PairPickerProps): ReactNode {
  const { params } = useProject();
  const [, setUrl] = useUrlState();
  const baselines = useActiveBaselines();
  const choose = (changed: Pair): void =>
    setUrl({ ...pair, ...changed, group: undefined, tag: undefined, q: undefined, case: undefined });
  const options = runs.map(({ id, number, suite, created_at }) => {
    const approved = baselines.some(({ run_id }) => run_id === id) ? " (approved)" : "";
    return { value: id, label: `#${number} ${suite.name}${approved} · ${formatRelative(created_at)}` };
  });

  function picker(side: keyof Pair, label: string): ReactNode {
    const value = pair[side] ?? "";
    const known = comparison?.[side];
    const listed = value === "" || options.some((option) => option.value === value);
    return (
      <div className="flex min-w-0 items-end gap-1">
        <Field label={label} className="grow">
          <Select
            placeholder="Choose a run"
            value={value}
            onValue={(id) => choose({ [side]: id })}
            options={listed ? options : [{ value, label: describe(known) }, ...options]}
          />
        </Field>
        {known?.run_id && (
          <ButtonLink
            to="/projects/$project/runs/$run"
            params={{ ...params, run: known.run_id }}
            variant="ghost"
            icon={ArrowUpRight}
            aria-label={`Open run #${known.number}`}
            title={`Open run #${known.number}`}
            className="w-8 px-0"
          />
        )}
      </div>
    );
  }

  return (
    <div className="-mt-1 grid @xl:grid-cols-[minmax(0,22rem)_auto_minmax(0,22rem)] items-end @xl:justify-start gap-x-1 gap-y-2">
      {picker("base", "Baseline")}
      <IconButton
        label="Swap the sides"
        icon={ArrowLeftRight}
        disabled={!comparison?.base.run_id}
        onClick={() => choose({ base: pair.candidate, candidate: comparison?.base.run_id ?? undefined })}
        className="@max-xl:hidden mr-2"
      />
      {picker("candidate", "Candidate")}
    </div>
  );
}

function describe(side: ComparedSide | undefined): string {
  if (!side) return "An earlier run";
  return side.number === null ? `Baseline file of ${side.suite}` : `#${side.number} ${side.suite}`;
}
