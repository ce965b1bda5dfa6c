import type { ReactNode } from "react";
import type { ChatMessage } from "../../../src/core/contracts/trace.ts";
import { asText } from "../../../src/core/json.ts";
import { CodeBlock, TextBlock } from "../ui/blocks.tsx";
import { cx } from "../ui/class-names.ts";
import { keyed } from "../ui/keyed.ts";

type Said = Pick<ChatMessage, "role" | "content"> & Partial<ChatMessage>;

export function Transcript({ messages }: { messages: Said[] }): ReactNode {
  return (
    <ol aria-label="Transcript" className="flex flex-col gap-3">
      {keyed(messages).map(([position, { role, content, tool_calls = [] }]) => {
        const speaker = role.charAt(0).toUpperCase() + role.slice(1);
        return (
          <li
            key={position}
            className={cx("flex max-w-[85%] flex-col gap-1", role === "user" ? "items-end self-end" : "self-start")}
          >
            <span className="font-medium text-muted text-xs">{speaker}</span>
            {(content || tool_calls.length === 0) && (
              <TextBlock
                label={speaker}
                text={content}
                className={cx(role === "user" && "border-transparent bg-accent-soft")}
              />
            )}
            {keyed(tool_calls).map(([place, call]) => (
              <CodeBlock key={place} label="Tool call" text={`${call.name}(${asText(call.arguments ?? "")})`} />
            ))}
          </li>
        );
      })}
    </ol>
  );
}
