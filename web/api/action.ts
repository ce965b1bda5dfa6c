import { type MutateOptions, type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useRef } from "react";
import { sameJson } from "../../src/core/json.ts";
import { toast } from "../components/overlays/toast.tsx";
import { explain, isStale } from "./problems.ts";
import { queryClient } from "./queries.ts";

const CHANGED = "Someone else changed this first, so nothing was saved. Check it, and try again.";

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
  const mutation = useMutation<Output, Error, Input>({
    mutationFn: (input) => act(input),
    onSuccess: async (output) => {
      if (success) toast(success);
      // First, since it may leave the page of something that no longer exists.
      await onDone?.(output);
      await queryClient.invalidateQueries();
    },
    onError: (error) => {
      if (!inlineError) toast(isStale(error) ? CHANGED : explain(error), "fail");
      if (isStale(error)) void queryClient.invalidateQueries();
    },
  });

  // A button is blocked only from the next render on, and the second half of a double click can come before it.
  const starting = useRef<{ input: Input }>(undefined);
  useEffect(() => {
    starting.current = undefined;
  });
  const { mutate } = mutation;
  const mutateOnce = useCallback(
    (input: Input, options?: MutateOptions<Output, Error, Input>) => {
      if (starting.current && sameJson(starting.current.input, input)) return;
      starting.current = { input };
      mutate(input, options);
    },
    [mutate],
  );
  return { ...mutation, mutate: mutateOnce as typeof mutate };
}
