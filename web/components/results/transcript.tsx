import type { ReactNode } from "react";
import type { Message } from "../../../src/core/contracts/answer.ts";
import { TextBlock } from "../ui/blocks.tsx";
import { cx } from "../ui/class-names.ts";
import { keyed } from "../ui/keyed.ts";

export function Transcript({ messages }: { messages: Message[] }): ReactNode {
  return (
    <ol aria-label="Transcript" className="flex flex-col gap-3">
      {keyed(messages).map(([position, { role, content }]) => {
        const speaker = role === "user" ? "User" : "Assistant";
        return (
          <li
            key={position}
            className={cx("flex max-w-[85%] flex-col gap-1", role === "user" ? "items-end self-end" : "self-start")}
          >
            <span className="font-medium text-muted text-xs">{speaker}</span>
            <TextBlock
              label={speaker}
              text={content}
              className={cx(role === "user" && "border-transparent bg-accent-soft")}
            />
          </li>
        );
      })}
    </ol>
  );
}
