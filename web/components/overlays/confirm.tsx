import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { createStore } from "../ui/store.ts";
import { Dialog } from "./dialog.tsx";

interface Question {
  title: string;
  /** What will happen, and whether it can be undone. */
  description: string;
  /** The confirming button's label, a verb: "Delete run". */
  action: string;
  cancel?: string;
  danger?: boolean;
}

const asked = createStore<(Question & { resolve(confirmed: boolean): void }) | null>(null);

export function confirm(question: Question): Promise<boolean> {
  asked.get()?.resolve(false);
  return new Promise((resolve) => asked.set({ ...question, resolve }));
}

export function ConfirmHost(): ReactNode {
  const question = asked.useValue();
  if (!question) return null;
  const answer = (confirmed: boolean) => (): void => {
    asked.set(null);
    question.resolve(confirmed);
  };
  const footer = (
    <>
      <Button onClick={answer(false)}>{question.cancel ?? "Cancel"}</Button>
      <Button variant={question.danger ? "danger" : "primary"} onClick={answer(true)}>
        {question.action}
      </Button>
    </>
  );
  return <Dialog title={question.title} description={question.description} footer={footer} onClose={answer(false)} />;
}
