import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Trace, TraceRow } from "../../../../src/core/contracts/trace.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { apiQuery } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Transcript } from "../../../components/results/transcript.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { Loaded } from "../../../components/ui/states.tsx";
import { formatDateTime } from "../../../text/dates.ts";
import { TraceStatus } from "../trace-status.tsx";

const TRACES = "/projects/{project}/traces";

/** The traces of a session as one conversation, oldest first. */
export function Session({ trace }: { trace: Trace }): ReactNode {
  const { params } = useProject();
  const query = { session_id: trace.session_id ?? "", source: trace.source, limit: 30 };
  const turns = usePagedList(TRACES, { params, query });
  return (
    <Loaded query={turns}>
      {(rows) => (
        <>
          {turns.more}
          {rows.toReversed().map((row) => (
            <Turn key={row.id} row={row} isOpen={row.id === trace.id} />
          ))}
        </>
      )}
    </Loaded>
  );
}

function Turn({ row, isOpen }: { row: TraceRow; isOpen: boolean }): ReactNode {
  const params = { ...useProject().params, trace: row.id };
  const [, setUrl] = useUrlState();
  const isCutShort = [row.input, row.actual_output].some((text) => text?.endsWith("…"));
  const whole = useQuery({ ...apiQuery(`${TRACES}/{trace}`, { params }), enabled: isCutShort }).data;
  const { input, actual_output } = whole ?? row;
  const said = Object.entries({ user: input, assistant: actual_output });
  return (
    <div className={cx("flex flex-col gap-2 border-l-2 pl-3", isOpen ? "border-accent" : "border-transparent")}>
      <div className="flex items-center gap-2 text-xs">
        <button type="button" className="link" onClick={() => setUrl({ trace: row.id, tab: undefined })}>
          {formatDateTime(row.started_at)}
        </button>
        <TraceStatus trace={row} />
      </div>
      <Transcript messages={said.flatMap(([role, content]) => (content === null ? [] : [{ role, content }]))} />
    </div>
  );
}
