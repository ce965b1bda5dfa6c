import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import { asText } from "../../../../src/core/json.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { apiQuery, useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { SearchInput } from "../../../components/forms/search-input.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { ScoreChip, StatusChip } from "../../../components/results/status.tsx";
import { TextBlock } from "../../../components/ui/blocks.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Loaded } from "../../../components/ui/states.tsx";

const ROWS_SHOWN = 50;

/** Ids, each empty until it is chosen. */
export interface ResultChoice {
  run: string;
  result: string;
}

interface PickerProps {
  choice: ResultChoice;
  onChoice(choice: ResultChoice): void;
}

export function ResultPicker({ choice, onChoice }: PickerProps): ReactNode {
  const { params } = useProject();
  return (
    <Loaded query={useApi("/projects/{project}/runs", { params })}>
      {({ items }) => {
        const run = choice.run || items[0]?.id;
        if (!run)
          return <Notice title="No runs yet">Once a suite has run, you can try evaluators on its answers.</Notice>;
        const options = items.map(({ id, number, suite }) => ({ value: id, label: `#${number} ${suite.name}` }));
        return (
          <>
            <Field label="Run">
              <Select value={run} options={options} onValue={(id) => onChoice({ run: id, result: "" })} />
            </Field>
            <Rows key={run} choice={{ ...choice, run }} onChoice={onChoice} />
          </>
        );
      }}
    </Loaded>
  );
}

function Rows({ choice: { run, result }, onChoice }: PickerProps): ReactNode {
  const { params } = useProject();
  const [search, setSearch] = useState<string>();
  const rows = useQuery({
    ...apiQuery("/projects/{project}/runs/{run}/rows", {
      params: { ...params, run },
      query: { search, limit: ROWS_SHOWN },
    }),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="flex flex-col gap-2">
      <SearchInput label="Search its results" value={search} onValue={setSearch} className="sm:w-full" />
      <Loaded query={rows}>
        {({ items, total }) => (
          <>
            <ul aria-label="Results" className="max-h-44 divide-y overflow-y-auto rounded-md border empty:hidden">
              {items.map(({ id, case_id, input, status }) => (
                <li key={id}>
                  <button
                    type="button"
                    aria-pressed={String(id) === result}
                    onClick={() => onChoice({ run, result: String(id) })}
                    className="flex h-8 w-full items-center gap-2 px-2.5 text-left -outline-offset-2 hover:bg-subtle aria-pressed:bg-accent-soft"
                  >
                    <span className="max-w-28 shrink-0 truncate font-mono text-muted text-xs">{case_id}</span>{" "}
                    <span className="grow truncate">{input}</span> <StatusChip status={status} />
                  </button>
                </li>
              ))}
            </ul>
            {total === 0 && <p className="text-muted">No result matches.</p>}
            {total > items.length && (
              <p className="text-faint text-xs">
                The first {items.length} of {formatCount(total)}. Search to find another.
              </p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function StoredResult(props: {
  query: UseQueryResult<ResultDetail>;
  evaluatorId: string | undefined;
}): ReactNode {
  return (
    <Loaded query={props.query}>
      {({ input, actual_output, expected_output, error, scores }) => {
        if (actual_output === null) {
          return (
            <Notice tone="warn" title="This result has no answer to score">
              {error?.message}
            </Notice>
          );
        }
        const earlier = Object.entries(scores).find(([id]) => id === props.evaluatorId)?.[1];
        const inRun = earlier && (
          <span className="flex items-center gap-1.5 text-muted text-xs">
            In that run <ScoreChip score={earlier} />
          </span>
        );
        const block = (label: string, text: string, aside?: ReactNode): ReactNode => (
          <Part title={label} aside={aside}>
            <TextBlock label={label} text={text} className="max-h-32" />
          </Part>
        );
        return (
          <>
            {block("Input", asText(input))}
            {block("Answer", actual_output, inRun)}
            {expected_output !== null && block("Expected output", expected_output)}
          </>
        );
      }}
    </Loaded>
  );
}
