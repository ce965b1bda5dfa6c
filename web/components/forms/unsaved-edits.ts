import { useBlocker } from "@tanstack/react-router";
import { useRef } from "react";
import type { UrlState } from "../../app/url-state.ts";
import { confirm } from "../overlays/confirm.tsx";

type Place = { pathname: string; search: UrlState };

/**
 * While `dirty`, asks before the address changes or the tab closes. Returns a function that asks the same and then
 * leaves. To navigate after saving, pass `ignoreBlocker: true`. If the edits outlast a change of filter, `heldBy` names
 * the search parameters that they do not outlast.
 */
export function useUnsavedEdits(dirty: boolean, heldBy?: string[]): (leave: () => void) => Promise<void> {
  const leaving = useRef(false);

  async function mayLeave(): Promise<boolean> {
    if (!dirty || leaving.current) return true;
    leaving.current = await confirm({
      title: "Discard your changes?",
      description: "You have edits that are not saved.",
      action: "Discard changes",
      cancel: "Keep editing",
      danger: true,
    });
    return leaving.current;
  }

  const keepsEdits = (from: Place, to: Place): boolean =>
    from.pathname === to.pathname && Boolean(heldBy?.every((key) => from.search[key] === to.search[key]));

  useBlocker({
    disabled: !dirty,
    shouldBlockFn: async ({ current, next }) => !keepsEdits(current, next) && !(await mayLeave()),
  });
  return async (leave) => {
    if (await mayLeave()) leave();
  };
}
