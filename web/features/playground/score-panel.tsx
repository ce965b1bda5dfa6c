import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Score } from "../../../src/core/contracts/score.ts";
import type { Offer } from "../../../src/core/quick/evaluators.ts";
import { api } from "../../api/api.ts";
import { explain } from "../../api/problems.ts";
import { useProject } from "../../app/project.ts";
import { EvaluatorOffers, useOfferChoice } from "../../components/forms/evaluator-offers.tsx";
import { bringIntoView, Field, Form } from "../../components/forms/form.tsx";
import { Textarea } from "../../components/forms/input.tsx";
import { ScoreCard } from "../../components/results/score-card.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import type { AnsweredTurn } from "./chat.ts";

type Scored = { offer: Offer } & ({ score: Score } | { refusal: string });

interface ScorePanelProps {
  turn: AnsweredTurn;
  expected: string;
  onExpected(text: string): void;
}

export function ScorePanel({ turn, expected, onExpected }: ScorePanelProps): ReactNode {
  const { params } = useProject();
  const { input, variables, answer, reply } = turn;
  const { messages } = reply.conversation;
  const item = { input, variables, expected_output: expected.trim() || undefined };
  const choice = useOfferChoice({ cases: [item], answer });

  async function scoreWith(offer: Offer): Promise<Scored> {
    const transcript = messages.length > 2 ? messages : undefined;
    const body = { evaluator: offer.evaluator, judge: choice.judge, case: item, answer, transcript };
    return api.post("/projects/{project}/evaluators/try", { params, body }).then(
      ({ score }) => ({ offer, score }),
      (error) => ({ offer, refusal: explain(error) }),
    );
  }
  const scoring = useMutation({ mutationFn: () => Promise.all(choice.chosen.map(scoreWith)) });

  return (
    <>
      <Form onSubmit={() => scoring.mutate()}>
        <Field label="Expected answer" optional hint="With one, more evaluators can score it.">
          <Textarea
            rows={1}
            value={expected}
            onValue={(text) => {
              scoring.reset();
              onExpected(text);
            }}
          />
        </Field>
        <EvaluatorOffers choice={choice} />
        <Button
          type="submit"
          variant="primary"
          disabledReason={choice.ready && choice.chosen.length > 0 ? undefined : "Choose an evaluator first."}
          loading={scoring.isPending}
          className="self-start"
        >
          Score the answer
        </Button>
      </Form>
      {scoring.data && (
        <div ref={bringIntoView} className="flex flex-col gap-3">
          {scoring.data.map(({ offer: { id, name }, ...scored }) =>
            "score" in scored ? (
              <ScoreCard key={id} name={name} score={scored.score} />
            ) : (
              <Notice key={id} tone="warn" title={name}>
                {scored.refusal}
              </Notice>
            ),
          )}
        </div>
      )}
    </>
  );
}
