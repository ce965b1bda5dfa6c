import { ListPlus } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Message } from "../../../../src/core/contracts/answer.ts";
import type { ResultDetail, Simulation } from "../../../../src/core/contracts/result.ts";
import { Transcript } from "../../../components/results/transcript.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";

const KeepConversation = lazy(async () => ({ default: (await import("./keep-conversation.tsx")).KeepConversation }));

const ENDINGS: Record<Simulation["ending"], string> = {
  goal_met: "The simulated user found its goal met",
  gave_up: "The simulated user gave up",
  max_turns: "The simulated user ran out of turns",
};

export function SimulationNotice({ result: { simulation } }: { result: ResultDetail }): ReactNode {
  return simulation && <Notice title={ENDINGS[simulation.ending]}>{simulation.reason}</Notice>;
}

export function Conversation({ result, messages }: { result: ResultDetail; messages: Message[] }): ReactNode {
  const [keeping, setKeeping] = useState(false);
  return (
    <>
      <Transcript messages={messages} />
      <SimulationNotice result={result} />
      {result.case.simulated_user && (
        <Button icon={ListPlus} needs="member" className="self-start" onClick={() => setKeeping(true)}>
          Keep as a fixed case
        </Button>
      )}
      <Suspense>
        {keeping && <KeepConversation item={result.case} messages={messages} onClose={() => setKeeping(false)} />}
      </Suspense>
    </>
  );
}
