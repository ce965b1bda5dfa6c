import type { ReactNode } from "react";
import { keyed } from "../../components/keyed.ts";
import type { Stretch } from "./word-diff.ts";

/** Both sides in one text, or `only` one of them. */
export function DiffText({ stretches, only }: { stretches: Stretch[]; only?: "base" | "candidate" }): ReactNode {
  return keyed(stretches).map(([position, { text, side }]) => {
    if (side === "both") return text;
    if (only && side !== only) return null;
    return side === "base" ? (
      <del key={position} className={only ? "bg-fail-soft text-fail no-underline" : "bg-fail-soft text-fail"}>
        {text}
      </del>
    ) : (
      <ins
        key={position}
        className={only ? "bg-pass-soft text-pass no-underline" : "bg-pass-soft text-pass underline-offset-2"}
      >
        {text}
      </ins>
    );
  });
}
