import type { ReactNode } from "react";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Waterfall } from "../../../components/traces/waterfall.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Loaded } from "../../../components/ui/states.tsx";

/** The system's own spans, for each request of a result. */
export default function Spans({ traceIds }: { traceIds: string[] }): ReactNode {
  if (traceIds.length === 1) return traceIds.map((id) => <RequestSpans key={id} id={id} />);
  return traceIds.map((id, index) => (
    <Disclosure key={id} summary={`Trace ${index + 1}`} defaultOpen={index === traceIds.length - 1}>
      <RequestSpans id={id} />
    </Disclosure>
  ));
}

function RequestSpans({ id }: { id: string }): ReactNode {
  const query = useApi("/projects/{project}/traces/{trace}", { params: { ...useProject().params, trace: id } });
  return <Loaded query={query}>{(trace) => <Waterfall trace={trace} />}</Loaded>;
}
