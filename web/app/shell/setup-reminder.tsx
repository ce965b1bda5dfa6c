import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { apiQuery } from "../../api/queries.ts";
import { ButtonLink } from "../../components/ui/button.tsx";
import { useSession } from "../session.tsx";

/** For the first owner, who came in by the server's link and has no way back in yet. */
export function SetupReminder(): ReactNode {
  const { user } = useSession();
  const options = useQuery({ ...apiQuery("/sign-in-options", {}), enabled: !user.has_password }).data;
  if (user.has_password || !options?.needs_setup) return null;
  return (
    <div className="flex shrink-0 flex-col gap-2 md:rounded-lg md:border md:bg-surface md:p-3">
      <p className="text-muted text-xs max-md:hidden">You came in by a one-time link. Add a password to come back.</p>
      <ButtonLink to="/setup" size="sm">
        Finish set-up
      </ButtonLink>
    </div>
  );
}
