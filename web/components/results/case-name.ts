import { useState } from "react";
import { hasGeneratedId } from "../../../src/core/datasets/generated-id.ts";

interface Named {
  case_id: string;
  input: string | null;
}

/** An id that we generated says nothing to a reader, so such a case goes by its input. */
export function caseTitle({ case_id, input }: Named): string {
  return (hasGeneratedId(case_id) && input?.trim().slice(0, 200)) || case_id;
}

/** Whether a table needs a column of ids, by its first row. The choice stays when that row scrolls out of memory. */
export function useCaseColumn(first: Named | undefined): boolean {
  const [isNeeded, setNeeded] = useState(true);
  if (first && isNeeded !== (caseTitle(first) === first.case_id)) setNeeded(!isNeeded);
  return isNeeded;
}
