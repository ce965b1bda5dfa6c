import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ComparedAnswer } from "../../../src/core/contracts/comparison.ts";
import type { ResultDetail } from "../../../src/core/contracts/result.ts";
import { apiQuery } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Part } from "../../components/overlays/drawer.tsx";
import { Chip } from "../../components/ui/chip.tsx";

export function useResultOf(answer: ComparedAnswer | null | undefined): ResultDetail | undefined {
  const { run_id: run = "", id } = answer?.result ?? {};
  const params = { ...useProject().params, run, result: String(id) };
  return useQuery({
    ...apiQuery("/projects/{project}/runs/{run}/results/{result}", { params }),
    enabled: id !== undefined,
  }).data;
}

const LISTS: [title: string, gone: string, itemsOf: (result: ResultDetail) => string[]][] = [
  ["Passages", "No longer retrieved", ({ retrieval_context }) => retrieval_context],
  ["Sources", "No longer retrieved", ({ source_ids }) => source_ids ?? []],
  [
    "Tool calls",
    "No longer made",
    ({ tool_calls }) => (tool_calls ?? []).map((call) => `${call.name}(${JSON.stringify(call.arguments) ?? ""})`),
  ],
  ["Model", "Before", ({ model }) => (model ? [model] : [])],
  ["System prompt", "Before", ({ system_prompt }) => (system_prompt ? [system_prompt] : [])],
];

/** What the system retrieved and called on each side: what is gone, then what is new, then what is the same. */
export function BeforeAndAfter({ before, after }: { before: ResultDetail; after: ResultDetail }): ReactNode {
  return LISTS.map(([title, goneWords, itemsOf]) => {
    const [had, has] = [new Set(itemsOf(before)), new Set(itemsOf(after))];
    const [gone, added] = [[...had].filter((item) => !has.has(item)), [...has].filter((item) => !had.has(item))];
    const kept = goneWords === "Before" ? [] : [...has].filter((item) => had.has(item));
    if (gone.length + added.length + kept.length === 0) return null;
    const rows = (items: string[], chip: ReactNode): ReactNode =>
      items.map((item) => (
        <li key={item} className="flex items-start justify-between gap-3 px-3 py-2">
          <bdi title={item} className="wrap-anywhere line-clamp-4 min-w-0">
            {item}
          </bdi>
          {chip}
        </li>
      ));
    return (
      <Part key={title} title={`${title}, before and after`}>
        <ul className="divide-y rounded-lg border">
          {rows(gone, <Chip tone="fail">{goneWords}</Chip>)}
          {rows(added, <Chip tone="warn">New</Chip>)}
          {rows(kept, <Chip>Same</Chip>)}
        </ul>
      </Part>
    );
  });
}
