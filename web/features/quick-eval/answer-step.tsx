import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ResponseFormat } from "../../../src/core/contracts/connector.ts";
import { counted } from "../../../src/core/text.ts";
import { FORMAT_NAMES } from "../../components/calls/inspection.ts";
import { Reasoning } from "../../components/calls/reasoning.tsx";
import { ResponseTree } from "../../components/calls/response-tree.tsx";
import { Field } from "../../components/forms/form.tsx";
import { Input, Select } from "../../components/forms/input.tsx";
import { Part } from "../../components/overlays/drawer.tsx";
import { CodeBlock, Disclosure, TextBlock } from "../../components/ui/blocks.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { formatDuration } from "../../text/numbers.ts";
import type { Choice, Reading } from "./read-answer.ts";
import type { Tested } from "./use-request.ts";

interface AnswerState {
  choice: Choice;
  setChoice(choice: Choice): void;
  reading: Reading | undefined;
  /** `reading` is still that of an earlier choice or test. */
  isBehind: boolean;
}

export function useAnswer(tested: Tested | undefined): AnswerState {
  const [choice, setChoice] = useState<Choice>({});
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["quick answer", tested?.test.tested_at, choice],
    queryFn: tested
      ? async () => (await import("./read-answer.ts")).readAnswer(tested.connector, tested.test, choice)
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { choice, setChoice, reading: tested && data, isBehind: isPlaceholderData };
}

export function AnswerStep({ tested, state }: { tested: Tested; state: AnswerState }): ReactNode {
  const { test, connector, notes } = tested;
  const { choice, setChoice, reading } = state;
  if (!reading) return null;
  const { mapping, inspection, warnings, answer, problem } = reading;
  const pick = (path: string): void => setChoice({ ...choice, path });
  // One event of a stream holds only a piece, so a click on it takes that field of them all.
  const pickInTree = (path: string): void =>
    pick(inspection.dialect ? path.replace(/^(events)?\[\d+\]/, "$1[*]") : path);
  const others = (inspection.suggestions.actual_output ?? []).filter(({ path }) => path !== mapping.actual_output);
  const found = [
    `HTTP ${test.status} in ${formatDuration(test.latency_ms)}`,
    answer?.retrieval_context && counted(answer.retrieval_context.length, "passage"),
    answer?.tool_calls?.length && counted(answer.tool_calls.length, "tool call"),
    answer?.model,
  ];
  return (
    <>
      {notes.length > 0 && <Notice>{notes.join(" ")}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {answer && (
        <Part title={found.filter(Boolean).join(" · ")}>
          <TextBlock label="Answer" text={answer.actual_output} className="max-h-40" />
          <Reasoning text={answer.reasoning} />
        </Part>
      )}
      <div className="grid @xl:grid-cols-[minmax(0,1fr)_11rem] gap-4">
        <Field label="Answer path" error={problem} hint="Change it if the text above is not the answer.">
          <Input mono value={choice.path ?? mapping.actual_output ?? ""} onValue={pick} />
        </Field>
        {(connector.kind ?? "http") === "http" && (
          <Field label="Response format">
            <Select
              value={choice.format ?? mapping.format}
              options={Object.entries(FORMAT_NAMES).map(([value, label]) => ({
                value: value as ResponseFormat,
                label,
              }))}
              onValue={(format) => setChoice({ format })}
            />
          </Field>
        )}
      </div>
      {others.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5 text-faint text-xs">
          Other likely paths
          {others.map(({ path, preview }) => (
            <Button key={path} size="sm" tooltip={preview} onClick={() => pick(path)} className="max-w-full font-mono">
              <span className="truncate">{path}</span>
            </Button>
          ))}
        </div>
      )}
      <Disclosure summary="Pick it from the whole response" defaultOpen={!answer}>
        {inspection.error ? (
          <CodeBlock label="Response" text={test.raw_body ?? ""} />
        ) : (
          <ResponseTree
            value={inspection.document}
            picked={mapping.actual_output}
            onPick={pickInTree}
            className="max-h-80"
          />
        )}
      </Disclosure>
    </>
  );
}
