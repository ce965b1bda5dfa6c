import { Check, Undo2, UserCheck, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Run } from "../../../../src/core/contracts/run.ts";
import type { Review, Score } from "../../../../src/core/contracts/score.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { isStale } from "../../../api/problems.ts";
import { useProject } from "../../../app/project.ts";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Textarea } from "../../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { ScoreCard } from "../../../components/results/score-card.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatScore } from "../../../text/numbers.ts";

const REVIEW = "/projects/{project}/runs/{run}/results/{result}/reviews/{evaluator}";

interface ReviewableScoreProps {
  run: Run;
  result: number;
  evaluator: string;
  score: Score;
}

/** A score that a person can agree with or overrule. */
export function ReviewableScore({ run, result, evaluator, score }: ReviewableScoreProps): ReactNode {
  const params = { ...useProject().params, run: run.id, result: String(result), evaluator };
  const [draft, setDraft] = useState<Pick<Review, "status" | "note">>();
  useUnsavedEdits(draft !== undefined && draft.note !== (score.review?.note ?? ""), [
    "case",
    "result",
    "tab",
    "base",
    "candidate",
  ]);
  // The page follows the run, so a review may come in behind the form.
  const seen = useRef(score.review);
  if (!draft) seen.current = score.review;
  /** A result has no tag for each review. One that the user has not seen gets a tag that nothing matches. */
  async function guard(): Promise<Record<string, string>> {
    const { review, etag = "*" } = await api.get(REVIEW, { params });
    const isSeen = review?.reviewed_at === seen.current?.reviewed_at;
    seen.current = review ?? undefined;
    return { "if-match": isSeen ? etag : '""' };
  }
  const save = useAction(async () => api.put(REVIEW, { params, body: draft, headers: await guard() }), {
    inlineError: true,
    onDone: () => setDraft(undefined),
  });
  const withdraw = useAction(async () => api.delete(REVIEW, { params, headers: await guard() }));
  const name = run.evaluators.find(({ id }) => id === evaluator)?.name ?? evaluator;

  const choice = (status: Review["status"]) =>
    ({
      variant: "ghost",
      size: "sm",
      needs: "member",
      // The key goes to the first score that it would overrule.
      "aria-keyshortcuts": score.status === status ? undefined : status[0],
      "aria-pressed": (draft ?? score.review)?.status === status,
      className: "aria-pressed:bg-accent-soft aria-pressed:text-accent-ink",
      onClick: () => setDraft({ status, note: (draft ?? score.review)?.note ?? "" }),
    }) as const;
  const actions = score.status !== "skipped" && (
    <>
      <span className="@max-lg:hidden mr-1 self-center text-faint text-xs">Your review</span>
      <Button icon={Check} tooltip="Review: this should pass" {...choice("passed")}>
        Pass
      </Button>
      <Button icon={X} tooltip="Review: this should fail" {...choice("failed")}>
        Fail
      </Button>
    </>
  );

  return (
    <ScoreCard name={name} score={score} actions={actions}>
      {draft && score.review && isStale(save.error) && (
        <div className="flex items-start gap-2">
          <ReviewNote review={score.review} />
        </div>
      )}
      {draft ? (
        <Form error={save.error} onSubmit={save.mutate} className="gap-2.5 border-t pt-3">
          <Field
            label="Note"
            name="note"
            optional
            hint="Your review replaces the score wherever this case gets this answer, in later runs too."
          >
            <Textarea
              autoFocus
              rows={2}
              maxLength={2000}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }}
              value={draft.note}
              onValue={(note) => setDraft({ ...draft, note })}
            />
          </Field>
          <div className="flex justify-end gap-2">
            <Button size="sm" onClick={() => setDraft(undefined)}>
              Cancel
            </Button>
            <Button size="sm" type="submit" variant="primary" loading={save.isPending}>
              Mark as {draft.status}
            </Button>
          </div>
        </Form>
      ) : (
        score.review && (
          <div className="flex items-start gap-2 rounded-md bg-accent-soft py-1.5 pr-1.5 pl-2.5">
            <ReviewNote review={score.review} />
            <Button
              variant="ghost"
              size="sm"
              icon={Undo2}
              needs="member"
              loading={withdraw.isPending}
              onClick={() => withdraw.mutate()}
            >
              Withdraw
            </Button>
          </div>
        )
      )}
    </ScoreCard>
  );
}

function ReviewNote({
  review: { reviewer, status, reviewed_at, note, machine, inherited },
}: {
  review: Review;
}): ReactNode {
  const given = machine.value === null ? machine.status : `${machine.status} it with ${formatScore(machine.value)}`;
  return (
    <>
      <UserCheck className="mt-1.5 text-accent-ink" />
      <div className="wrap-anywhere min-w-0 grow py-1">
        <p>
          <span className="font-medium">{reviewer}</span> {status} {inherited ? "the same answer" : "this"}{" "}
          <Time at={reviewed_at} />. <span className="text-muted">The evaluator had {given}.</span>
        </p>
        {note && <p className="mt-1 whitespace-pre-wrap">{note}</p>}
      </div>
    </>
  );
}
