import type { ReactNode } from "react";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "./form.tsx";
import { Select } from "./input.tsx";
import type { ValueProps } from "./typed.ts";

const HINT = "A relay reaches a private network. Changing this asks for secrets again.";

/** Where a connector's or a judge's calls leave from. A project without relays has no choice to make. */
export function RelayField({
  value,
  onValue,
  hint = HINT,
}: ValueProps<string | undefined> & { hint?: string }): ReactNode {
  const { params } = useProject();
  const relays = useApiList("/projects/{project}/relays", { params }).data?.filter(({ temporary }) => !temporary) ?? [];
  if (relays.length === 0 && !value) return null;
  const names = new Set([...relays.map(({ name }) => name), ...(value ? [value] : [])]);
  const options = [...names].map((name) => {
    const isConnected = relays.some((relay) => relay.name === name && relay.connected);
    return { value: name, label: `The relay ${name}${isConnected ? "" : " (not connected)"}` };
  });
  return (
    <Field label="Call it from" name="relay" hint={hint}>
      <Select
        options={[{ value: "", label: "This server" }, ...options]}
        value={value ?? ""}
        onValue={(name) => onValue(name || undefined)}
      />
    </Field>
  );
}
