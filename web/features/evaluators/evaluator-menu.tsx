import { useNavigate } from "@tanstack/react-router";
import { Copy, Download, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Evaluator } from "../../../src/core/contracts/evaluator.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { confirm } from "../../components/overlays/confirm.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../components/overlays/menu.tsx";
import { whatStops } from "../../components/records/used-by.tsx";

export const EVALUATOR = "/projects/{project}/evaluators/{evaluator}";

export function EvaluatorMenu({ evaluator }: { evaluator: Evaluator }): ReactNode {
  const { id, name } = evaluator;
  const { params } = useProject();
  const navigate = useNavigate();
  const request = { params: { ...params, evaluator: id } };
  const remove = useAction(() => api.delete(EVALUATOR, request), {
    success: "Evaluator deleted",
    onDone: () => navigate({ to: "/projects/$project/evaluators", params, ignoreBlocker: true }),
  });

  async function askToDelete(): Promise<void> {
    const description = `${whatStops(evaluator)} Its versions go with it. Finished runs keep their scores.`;
    if (await confirm({ title: `Delete ${name}?`, description, action: "Delete evaluator", danger: true })) {
      remove.mutate();
    }
  }

  return (
    <Menu label={`Actions for ${name}`}>
      <MenuItem
        icon={Copy}
        needs="member"
        onSelect={() => navigate({ to: "/projects/$project/evaluators/new", params, search: { copy: id } })}
      >
        Duplicate
      </MenuItem>
      <MenuItem icon={Download} download={api.url(`${EVALUATOR}/export`, request)}>
        Export JSON
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger needs="member" onSelect={askToDelete}>
        Delete evaluator
      </MenuItem>
    </Menu>
  );
}
