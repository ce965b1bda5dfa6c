import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Form } from "../../components/forms/form.tsx";
import { Textarea } from "../../components/forms/input.tsx";
import { Button } from "../../components/ui/button.tsx";
import { useRoleReason } from "../../components/ui/role.ts";

interface ComposerProps {
  sending: boolean;
  error: unknown;
  /** Why nothing can be sent yet. */
  problem: string | undefined;
  /** Resolves to whether an answer came. If none did, the message is put back, to send again. */
  onSend(message: string): Promise<boolean>;
  /** The fields for variables and documents. */
  children: ReactNode;
}

export function Composer({ sending, error, problem, onSend, children }: ComposerProps): ReactNode {
  const [message, setMessage] = useState("");
  const refusal = useRoleReason("member");
  const reason = refusal ?? problem ?? (message.trim() ? undefined : "Type a message first.");

  async function send(): Promise<void> {
    if (reason || sending) return;
    setMessage("");
    if (!(await onSend(message))) setMessage((typedSince) => typedSince || message);
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return (
    <Form error={error} onSubmit={send} className="-mb-4 sm:-mb-6 sticky bottom-0 gap-3 bg-surface pt-2 pb-4 sm:pb-6">
      {children}
      <div className="flex items-end gap-2">
        <Textarea
          autoFocus
          aria-label="Your message"
          rows={1}
          placeholder={refusal ?? "Ask something"}
          disabled={Boolean(refusal)}
          value={message}
          onValue={setMessage}
          onKeyDown={sendOnEnter}
          className="max-h-48 resize-none"
        />
        <Button
          type="submit"
          variant="primary"
          icon={ArrowUp}
          disabledReason={reason}
          loading={sending}
          className="h-8.5"
        >
          Send
        </Button>
      </div>
    </Form>
  );
}
