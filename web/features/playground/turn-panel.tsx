import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Exchange } from "../../../src/core/contracts/answer.ts";
import type { Connector } from "../../../src/core/contracts/connector.ts";
import { Drawer } from "../../components/overlays/drawer.tsx";
import { ExchangeView } from "../../components/results/exchange.tsx";
import { keyed } from "../../components/ui/keyed.ts";
import { exchangeTitles } from "../../text/steps.ts";
import { answered, type Turn } from "./chat.ts";
import { ScorePanel } from "./score-panel.tsx";
import type { TurnAction } from "./turn.tsx";

// It brings the readers that find credentials in a request, which the page itself does not need.
const KeepDialog = lazy(async () => ({ default: (await import("./keep-dialog.tsx")).KeepDialog }));

export interface Opened {
  turn: Turn;
  action: TurnAction;
}

interface TurnPanelProps {
  connector: Connector;
  opened: Opened | undefined;
  onClose(): void;
}

/** Stays mounted while closed, to remember each turn's expected answer and the dataset last added to. */
export function TurnPanel({ connector, opened, onClose }: TurnPanelProps): ReactNode {
  const [expectations, setExpectations] = useState<Record<number, string>>({});
  const [usual, setUsual] = useState<string>();
  if (!opened) return null;
  const { number, input, reply } = opened.turn;
  const turn = answered(opened.turn);
  const expected = expectations[number] ?? "";
  if (turn && opened.action === "keep") {
    return (
      <Suspense>
        <KeepDialog {...{ connector, turn, expected, usual, onClose }} onKept={setUsual} />
      </Suspense>
    );
  }

  const scored = opened.action === "score" && turn;
  const title = scored ? "Score" : "Request and response";
  const header = (
    <>
      <h2 className="shrink-0 font-semibold">{title}</h2>
      <span className="truncate text-muted">{input}</span>
    </>
  );
  return (
    <Drawer key={number} label={title} header={header} onClose={onClose}>
      <div className="flex min-h-0 flex-col gap-5 overflow-y-auto border-t p-5">
        {scored ? (
          <ScorePanel
            turn={scored}
            expected={expected}
            onExpected={(text) => setExpectations({ ...expectations, [number]: text })}
          />
        ) : (
          keyed(exchangeTitles(reply.exchanges, (position) => (position === 0 ? "Call" : "Last status request"))).map(
            ([position, title]) => (
              <ExchangeView key={position} title={title} exchange={reply.exchanges[position] as Exchange} />
            ),
          )
        )}
      </div>
    </Drawer>
  );
}
