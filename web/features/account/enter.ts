import type { UseMutationResult } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useAction } from "../../api/action.ts";
import { queryClient } from "../../api/queries.ts";

/** An action that changes who is signed in or what they belong to, and then opens the address that it returns. */
export function useEnter(act: () => Promise<string>): UseMutationResult<string, Error, void> {
  const navigate = useNavigate();
  return useAction(act, {
    inlineError: true,
    onDone: (href) => {
      // Whatever an earlier person read in this tab goes too.
      queryClient.removeQueries();
      return navigate({ href, replace: true });
    },
  });
}
