import { CircleAlert, CircleCheck, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { createStore } from "./store.ts";

interface Toast {
  message: string;
  tone: "pass" | "fail";
}

const LIFETIME_MS = { pass: 4000, fail: 12_000 };
const toasts = createStore<Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.set(toasts.get().filter((shown) => shown !== gone));
}

export function toast(message: string, tone: Toast["tone"] = "pass"): void {
  const added = { message, tone };
  toasts.set([...toasts.get().filter((shown) => shown.message !== message), added].slice(-3));
  setTimeout(() => dismiss(added), LIFETIME_MS[tone]);
}

export function ToastHost(): ReactNode {
  return (
    <div
      data-toasts
      role="status"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-16 z-50 flex flex-col items-center gap-2 sm:bottom-6"
    >
      {toasts.useValue().map((shown) => (
        <div
          key={shown.message}
          className="pointer-events-auto flex max-w-md animate-fade items-start gap-2.5 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-overlay"
        >
          {shown.tone === "pass" ? (
            <CircleCheck className="mt-1.5 text-pass" />
          ) : (
            <CircleAlert className="mt-1.5 text-fail" />
          )}
          <p className="wrap-anywhere py-1">{shown.message}</p>
          <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </div>
  );
}
