import { Eraser, Gavel, Pencil, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { SavedJudge } from "../../../../src/core/contracts/judge.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { whatStops } from "../../../components/records/used-by.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { ConfirmedItem, menuColumn, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { formatDuration } from "../../../text/numbers.ts";
import { SettingsPage } from "../layout.tsx";
import { useEditor } from "../parts/editor.ts";
import { JudgeSheet } from "./judge-sheet.tsx";
import { PROVIDER_NAMES } from "./provider-names.ts";

const JUDGE = "/projects/{project}/judges/{judge}";

export function JudgesPage(): ReactNode {
  const { params } = useProject();
  const judges = useApiList("/projects/{project}/judges", { params });
  const editor = useEditor(judges.data);
  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={editor.openNew}>
      New judge
    </Button>
  );
  const menu = (judge: SavedJudge): ReactNode => (
    <>
      <MenuItem icon={Pencil} needs="admin" onSelect={() => editor.open(judge)}>
        Edit judge
      </MenuItem>
      <ConfirmedItem
        icon={Trash2}
        action="Delete judge"
        title={`Delete ${judge.name}?`}
        description={`${whatStops(judge)} Its key goes with it. Finished runs stay as they are.`}
        success="Judge deleted"
        act={() => api.delete(JUDGE, { params: { ...params, judge: judge.id } })}
      />
    </>
  );
  const columns: Column<SavedJudge>[] = [
    { header: "Judge", cell: (judge) => <TwoLines first={judge.name} second={judge.model} /> },
    { header: "Provider", width: 190, hideBelow: "md", cell: (judge) => PROVIDER_NAMES[judge.provider] },
    { header: "Last test", width: 230, hideBelow: "sm", cell: (judge) => <LastTest judge={judge} /> },
    { header: "Test", hideHeader: true, width: 88, align: "right", cell: (judge) => <TestButton judge={judge} /> },
    menuColumn((judge) => judge.name, menu),
  ];
  const empty = (
    <EmptyState icon={Gavel} title="No judges yet" action={create}>
      Add a model with your own key, to score what no rule can: faithfulness, relevance, safety.
    </EmptyState>
  );
  return (
    <SettingsPage
      title="Judges"
      description="A judge is the model that evaluators ask. Each suite picks one."
      actions={
        <>
          <ClearCache />
          {create}
        </>
      }
    >
      <Loaded query={judges}>
        {(rows) => (
          <Table label="Judges" {...{ columns, rows, empty }} rowKey={(judge) => judge.id} onOpen={editor.open} />
        )}
      </Loaded>
      {editor.item !== undefined && <JudgeSheet judge={editor.item} onClose={editor.close} />}
    </SettingsPage>
  );
}

function LastTest({ judge: { last_test: test } }: { judge: SavedJudge }): ReactNode {
  if (!test) return <span className="text-faint">Not tested</span>;
  return (
    <span title={test.error?.message} className="flex items-center gap-2 text-muted">
      <StatusChip status={test.ok ? "passed" : "failed"}>{test.ok ? "Works" : "Failed"}</StatusChip>
      <Time at={test.tested_at} />
    </span>
  );
}

function TestButton({ judge }: { judge: SavedJudge }): ReactNode {
  const { params } = useProject();
  const test = useAction(() => api.post(`${JUDGE}/test`, { params: { ...params, judge: judge.id } }), {
    onDone: ({ error, latency_ms }) =>
      error ? toast(error.message, "fail") : toast(`${judge.name} answered in ${formatDuration(latency_ms)}`),
  });
  return (
    <Button
      size="sm"
      needs="member"
      aria-label={`Test ${judge.name}`}
      loading={test.isPending}
      onClick={() => test.mutate()}
    >
      Test
    </Button>
  );
}

function ClearCache(): ReactNode {
  const { params } = useProject();
  const clear = useAction(() => api.delete("/projects/{project}/judge-cache", { params }), {
    success: "Cache cleared",
  });
  async function ask(): Promise<void> {
    const description = "The next runs ask their judge anew, and pay for it. Stored scores stay as they are.";
    if (await confirm({ title: "Forget cached judge replies?", description, action: "Clear cache" })) clear.mutate();
  }
  return (
    <Button icon={Eraser} needs="admin" loading={clear.isPending} onClick={ask}>
      Clear cache
    </Button>
  );
}
