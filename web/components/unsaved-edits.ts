import { useBlocker } from "@tanstack/react-router";
import { useRef } from "react";
import { confirm } from "./confirm.tsx";

/**
 * While `dirty`, asks before the address changes or the tab closes. Returns a function that asks the same and then
 * leaves. To navigate after saving, pass `ignoreBlocker: true`.
 */
export function useUnsavedEdits(dirty: boolean): (leave: () => void) => Promise<void> {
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

  useBlocker({ disabled: !dirty, shouldBlockFn: async () => !(await mayLeave()) });
  return async (leave) => {
    if (await mayLeave()) leave();
  };
}
