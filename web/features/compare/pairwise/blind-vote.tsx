import { type ReactNode, useRef } from "react";
import type { Vote } from "../../../../src/core/contracts/pairwise.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { TextBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { useButtonShortcuts } from "../../../components/ui/shortcuts.ts";
import { Loaded } from "../../../components/ui/states.tsx";

const COMPARISON = "/projects/{project}/comparisons/{comparison}";
const CHOICES = [
  ["first", "1", "The first is better"],
  ["tie", "t", "Neither"],
  ["second", "2", "The second is better"],
] as const;

export function BlindVote({ comparison, onClose }: { comparison: string; onClose(): void }): ReactNode {
  const params = { ...useProject().params, comparison };
  const ballot = useApi(`${COMPARISON}/ballot`, { params });
  const vote = useAction((body: Vote) => api.put(`${COMPARISON}/votes`, { params, body }));
  const owner = useRef<HTMLDivElement>(null);
  useButtonShortcuts(
    owner,
    CHOICES.map(([, key]) => key),
  );
  return (
    <Dialog
      size="md"
      title="Vote blind"
      // The comparison says which answer is whose.
      hidesPage
      description={`You have cast ${counted(ballot.data?.voted ?? 0, "vote")}. The keys 1, 2 and t vote too.`}
      onClose={onClose}
    >
      <div ref={owner} className="flex flex-col gap-4">
        <Loaded query={ballot}>
          {({ pair }) =>
            pair ? (
              <>
                {(
                  [
                    ["Input", pair.input],
                    ["First answer", pair.first],
                    ["Second answer", pair.second],
                  ] as const
                ).map(([title, text]) => (
                  <Part key={title} title={title}>
                    <TextBlock label={title} text={text} />
                  </Part>
                ))}
                <div className="flex flex-wrap justify-center gap-2">
                  {CHOICES.map(([choice, key, label]) => (
                    <Button
                      key={choice}
                      aria-keyshortcuts={key}
                      disabled={vote.isPending}
                      onClick={() => vote.mutate({ case_id: pair.case_id, choice })}
                    >
                      {label}
                    </Button>
                  ))}
                </div>
              </>
            ) : (
              <p>No pair of differing answers is left for you to vote on.</p>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
