import { CircleAlert, CircleCheck, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { createStore } from "../ui/store.ts";

const TONES = {
  pass: { duration: 4000, icon: <CircleCheck className="mt-1.5 text-pass" /> },
  fail: { duration: 12_000, icon: <CircleAlert className="mt-1.5 text-fail" /> },
};
const toasts = createStore<{ id: number; message: string; tone: keyof typeof TONES }[]>([]);
const without = (message: string) => toasts.get().filter((shown) => shown.message !== message);
let count = 0;

export function toast(message: string, tone: keyof typeof TONES = "pass"): void {
  count += 1;
  toasts.set([...without(message), { id: count, message, tone }].slice(-3));
}

export function ToastHost(): ReactNode {
  return (
    // The viewport is the live region, so Radix's second copy of each message is kept off the page.
    <Toast.Provider announcerContainer={document.createDocumentFragment()}>
      {toasts.useValue().map(({ id, message, tone }) => (
        <Toast.Root
          key={id}
          duration={TONES[tone].duration}
          onOpenChange={() => toasts.set(without(message))}
          className="pointer-events-auto! flex max-w-md animate-fade items-start gap-2.5 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-overlay"
        >
          {TONES[tone].icon}
          <Toast.Description className="wrap-anywhere select-text py-1">{message}</Toast.Description>
          <Toast.Close asChild>
            <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport
        aria-live="polite"
        className="pointer-events-none fixed inset-x-4 bottom-16 z-50 flex flex-col items-center gap-2 outline-none sm:bottom-6"
      />
    </Toast.Provider>
  );
}
