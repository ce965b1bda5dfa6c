import { useNavigate } from "@tanstack/react-router";
import { Download, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { EXPORT_FORMATS } from "../../../src/core/contracts/constants.ts";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { confirm } from "../../components/overlays/confirm.tsx";
import { MenuItem, MenuSeparator } from "../../components/overlays/menu.tsx";
import { whatStops } from "../../components/records/used-by.tsx";
import { DATASET } from "./dataset-view.ts";
import { FORMAT_LABELS } from "./labels.ts";

export function ExportItems({ dataset, version }: { dataset: Dataset; version?: number }): ReactNode {
  const params = { ...useProject().params, dataset: dataset.id };
  return EXPORT_FORMATS.map((format) => (
    <MenuItem
      key={format}
      icon={Download}
      disabledReason={dataset.version === 0 ? "There are no cases yet." : undefined}
      download={api.url(`${DATASET}/export`, { params, query: { format, version } })}
    >
      Export as {FORMAT_LABELS[format]}
    </MenuItem>
  ));
}

export function DeleteItem({ dataset }: { dataset: Dataset }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const remove = useAction(() => api.delete(DATASET, { params: { ...params, dataset: dataset.id } }), {
    success: "Dataset deleted",
    onDone: () => navigate({ to: "/projects/$project/datasets", params, ignoreBlocker: true }),
  });

  async function ask(): Promise<void> {
    const description = `${whatStops(dataset)} Its versions and documents go with it. Finished runs keep their results. This cannot be undone.`;
    if (await confirm({ title: `Delete ${dataset.name}?`, description, action: "Delete dataset", danger: true })) {
      remove.mutate();
    }
  }

  return (
    <>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger needs="member" onSelect={ask}>
        Delete dataset
      </MenuItem>
    </>
  );
}
