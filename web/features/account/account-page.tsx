import type { ReactNode } from "react";
import { Logo } from "../../components/ui/logo.tsx";
import { useDocumentTitle } from "../../components/ui/page.tsx";

interface AccountPageProps {
  title: string;
  description?: ReactNode;
  /** Below the card: the way to another page. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** One card in the middle, for the pages outside any project. */
export function AccountPage({ title, description, footer, children }: AccountPageProps): ReactNode {
  useDocumentTitle(title);
  return (
    <main className="mx-auto flex min-h-dvh max-w-108 flex-col gap-6 px-4 pt-[max(2rem,13dvh)] pb-10">
      <p className="flex items-center justify-center gap-2.5 font-semibold text-lg tracking-tight">
        <Logo size={28} />
        Plumbline
      </p>
      <div className="flex flex-col gap-5 rounded-xl border bg-surface p-6 shadow-control sm:p-8">
        <div className="wrap-anywhere">
          <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {children}
      </div>
      {footer && <p className="text-center text-muted">{footer}</p>}
    </main>
  );
}
