import { Link } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Suite } from "../../../../src/core/contracts/suite.ts";
import { useAction } from "../../../api/action.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Select } from "../../../components/forms/input.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import type { Column } from "../../../components/tables/table.tsx";
import { Button } from "../../../components/ui/button.tsx";

function useSuites(): Suite[] | undefined {
  return useApiList("/projects/{project}/suites", { params: useProject().params }).data;
}

export function SuiteName({ id }: { id: string }): ReactNode {
  return useSuites()?.find((suite) => suite.id === id)?.name;
}

export function SuiteField(select: { value: string; onValue(suite: string): void }): ReactNode {
  const options = (useSuites() ?? []).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Field label="Suite" name="suite">
      <Select required placeholder="Choose a suite" options={options} {...select} />
    </Field>
  );
}

/** Opens the form of something that starts a suite, once there is one to start. */
export function NewStarterButton({ children, onClick }: { children: string; onClick(): void }): ReactNode {
  const disabledReason =
    useSuites()?.length === 0 ? "There is no suite to start yet. Your first run saves one." : undefined;
  return (
    <Button variant="primary" icon={Plus} needs="admin" {...{ disabledReason, onClick }}>
      {children}
    </Button>
  );
}

export function RunLink({ run, children }: { run: string; children: ReactNode }): ReactNode {
  const { params } = useProject();
  return (
    <Link to="/projects/$project/runs/$run" params={{ ...params, run }} className="link">
      {children}
    </Link>
  );
}

interface Switchable {
  name: string;
  enabled: boolean;
}

export function enabledColumn<Row extends Switchable>(
  save: (row: Row, enabled: boolean) => Promise<unknown>,
): Column<Row> {
  return { header: "On", width: 56, cell: (row) => <EnabledSwitch row={row} save={(enabled) => save(row, enabled)} /> };
}

function EnabledSwitch({ row, save }: { row: Switchable; save(enabled: boolean): Promise<unknown> }): ReactNode {
  const { isPending, variables, mutate } = useAction(save);
  return (
    <Switch
      label={`${row.name} is on`}
      hideLabel
      needs="admin"
      checked={isPending ? variables : row.enabled}
      onChecked={mutate}
    />
  );
}

/** Schedules and triggers start runs while their page is open. */
export const REFRESH_MS = 5000;
