import type { ReactNode } from "react";
import type { ComparedCase } from "../../../src/core/contracts/comparison.ts";
import { STATUSES } from "../../components/results/status.tsx";
import { TONE_GROUND, TONE_TEXT, type Tone } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { keyed } from "../../components/ui/keyed.ts";
import type { Stretch } from "./word-diff.ts";

type Side = "base" | "candidate";

/** Green and red mean pass and fail here, so a code diff's colours would paint a wrong new answer green. */
function toneOf(compared: ComparedCase | undefined, side: Side): Tone {
  const answer = compared?.[side];
  if (answer && compared?.base?.status !== compared?.candidate?.status) return STATUSES[answer.status].tone;
  return side === "base" ? "neutral" : "accent";
}

interface DiffTextProps {
  /** When the texts are a case's answers. */
  compared?: ComparedCase;
  stretches: Stretch[];
  only?: Side;
}

/** Both sides in one text, or `only` one of them. */
export function DiffText({ compared, stretches, only }: DiffTextProps): ReactNode {
  return keyed(stretches).map(([position, { text, side }]) => {
    if (side === "both") return text;
    if (only && side !== only) return null;
    const Mark = side === "base" ? "del" : "ins";
    const tone = toneOf(compared, side);
    const look = only ? "no-underline" : "mx-px px-0.5 underline-offset-2";
    return (
      <Mark key={position} className={cx("rounded-xs", TONE_GROUND[tone], TONE_TEXT[tone], look)}>
        {text}
      </Mark>
    );
  });
}
