import { DatabaseZap, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Trace } from "../../../../src/core/contracts/trace.ts";
import { api } from "../../../api/api.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Drawer } from "../../../components/overlays/drawer.tsx";
import { DrawerTabs, type Panel, panel } from "../../../components/overlays/drawer-tabs.tsx";
import { Menu } from "../../../components/overlays/menu.tsx";
import { ConfirmedItem } from "../../../components/tables/cells.tsx";
import { Waterfall } from "../../../components/traces/waterfall.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { CopyButton } from "../../../components/ui/copy-button.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { AddDialog } from "../add-dialog.tsx";
import { TraceStatus } from "../trace-status.tsx";
import { Session } from "./session.tsx";
import { TraceOverview } from "./trace-overview.tsx";

const TRACE = "/projects/{project}/traces/{trace}";

export function TraceDrawer({ id }: { id: string }): ReactNode {
  const params = { ...useProject().params, trace: id };
  const [, setUrl] = useUrlState();
  const [isAdding, setAdding] = useState(false);
  const query = useApi(TRACE, { params });
  const trace = query.data;
  const close = (): void => setUrl({ trace: undefined, tab: undefined });
  const header = trace && (
    <>
      <h2 className="truncate font-semibold text-base">{trace.name || "Trace"}</h2>
      <TraceStatus trace={trace} />
      <CopyButton text={id} label="Copy the trace's id" className="@max-lg:hidden" />
      <Button
        variant="primary"
        icon={DatabaseZap}
        needs="member"
        className="ml-auto"
        disabledReason={trace.input ? undefined : "This trace has no input to ask."}
        onClick={() => setAdding(true)}
      >
        <span className="max-sm:sr-only">Add to dataset</span>
      </Button>
      <Menu>
        <ConfirmedItem
          icon={Trash2}
          action="Delete trace"
          title="Delete this trace?"
          description="Its spans and scores go with it. A case that was made from it stays. This cannot be undone."
          success="Trace deleted"
          act={() => api.delete(TRACE, { params }).then(close)}
        />
      </Menu>
    </>
  );
  return (
    <Drawer label="Trace" header={header} onClose={close}>
      <Loaded query={query}>
        {(loaded) => <DrawerTabs key={id} label="Parts of the trace" panels={panelsOf(loaded)} />}
      </Loaded>
      {isAdding && trace && <AddDialog source={{ trace }} onClose={() => setAdding(false)} />}
    </Drawer>
  );
}

function panelsOf(trace: Trace): (Panel | false)[] {
  return [
    panel("Answer", <TraceOverview trace={trace} />),
    panel("Spans", <Waterfall trace={trace} />, trace.span_count),
    Boolean(trace.session_id) && panel("Session", <Session trace={trace} />),
  ];
}
