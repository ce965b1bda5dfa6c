import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { toast } from "../components/overlays/toast.tsx";
import { queryClient } from "./queries.ts";

interface ActionOptions<Output> {
  /** A toast for when it worked. */
  success?: string;
  /** The caller shows `error` itself, as `Form` does. Otherwise a failure is a toast. */
  inlineError?: boolean;
  onDone?(output: Output): unknown;
}

/** A change on the server. Whatever is on screen is then read again, so no caller has to know what went stale. */
export function useAction<Output, Input = void>(
  act: (input: Input) => Promise<Output>,
  { success, inlineError, onDone }: ActionOptions<Output> = {},
): UseMutationResult<Output, Error, Input> {
  return useMutation({
    mutationFn: (input) => act(input),
    onSuccess: async (output) => {
      if (success) toast(success);
      // First, since it may leave the page of something that no longer exists.
      await onDone?.(output);
      await queryClient.invalidateQueries();
    },
    onError: (error) => {
      if (!inlineError) toast(error.message, "fail");
    },
  });
}
