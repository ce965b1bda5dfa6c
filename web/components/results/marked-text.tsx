import type { ReactNode } from "react";
import { piecesOf, type Span } from "../../text/marks.ts";
import { TextBlock } from "../ui/blocks.tsx";

const LOOKS = {
  fail: "rounded-xs bg-fail-soft text-fail underline decoration-fail-mark decoration-wavy underline-offset-3",
  pass: "rounded-xs bg-pass-soft text-pass underline decoration-pass-mark underline-offset-3",
};

interface MarkedTextProps {
  label: string;
  text: string;
  spans: Span[];
  tone: keyof typeof LOOKS;
}

export function MarkedText({ label, text, spans, tone }: MarkedTextProps): ReactNode {
  if (spans.length === 0) return <TextBlock label={label} text={text} />;
  return (
    <TextBlock label={label} text={text}>
      {piecesOf(text, spans).map((piece) =>
        piece.marked ? (
          <mark key={piece.start} className={LOOKS[tone]}>
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </TextBlock>
  );
}
