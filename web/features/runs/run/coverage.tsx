import type { ReactNode } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { STATUSES, type Status } from "../../../components/results/status.tsx";
import { TONE_TEXT } from "../../../components/ui/chip.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { NO_FILTER, type StatusFilter } from "./result-filter.ts";

interface Count {
  filter: StatusFilter;
  text: string;
  look?: Status;
  hidden?: boolean;
}

function countsOf({ counts, errors }: Run): Count[] {
  const { total, passed, failed, unscored } = counts;
  const { endpoint, scoring } = errors;
  return [
    { filter: "scored", text: `${formatCount(passed + failed)} of ${formatCount(total)} scored` },
    { filter: "passed", look: "passed", text: `${formatCount(passed)} passed` },
    { filter: "failed", look: "failed", text: `${formatCount(failed)} failed` },
    { filter: "endpoint_error", look: "errored", text: counted(endpoint, "endpoint error"), hidden: endpoint === 0 },
    { filter: "scoring_error", look: "errored", text: counted(scoring, "judge error"), hidden: scoring === 0 },
    { filter: "unscored", look: "unscored", text: `${formatCount(unscored)} unscored`, hidden: unscored === 0 },
  ];
}

/** Each count is a filter of the table. */
export function Coverage({ run }: { run: Run }): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <fieldset aria-label="Coverage" className="-ml-2 flex min-w-0 grow flex-wrap gap-0.5 @4xl:ml-0">
      {countsOf(run).map(({ filter, text, look, hidden }) => {
        if (hidden) return null;
        const pressed = url.status === filter;
        const mark = look && STATUSES[look];
        return (
          <button
            key={filter}
            type="button"
            aria-pressed={pressed}
            onClick={() => setUrl({ ...NO_FILTER, status: pressed ? undefined : filter })}
            className="flex h-7 items-center gap-1.5 rounded-md px-2 tabular-nums hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          >
            {mark && <mark.icon className={cx("size-3.5 stroke-[2.25]", TONE_TEXT[mark.tone])} />}
            {text}
          </button>
        );
      })}
    </fieldset>
  );
}
