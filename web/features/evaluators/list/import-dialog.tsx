import { type ReactNode, useId, useState } from "react";
import type { Evaluator } from "../../../../src/core/contracts/evaluator.ts";
import { counted } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { Form } from "../../../components/forms/form.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { type ImportItem, planImport } from "./import-plan.ts";

interface ImportDialogProps {
  saved: Evaluator[];
  onImported(): void;
  onClose(): void;
}

export function ImportDialog({ saved, onImported, onClose }: ImportDialogProps): ReactNode {
  const { params } = useProject();
  const formId = useId();
  const [items, setItems] = useState<ImportItem[]>([]);
  const [replace, setReplace] = useState(false);
  const count = (outcome: ImportItem["outcome"]): number => items.filter((item) => item.outcome === outcome).length;
  const evaluators = items.flatMap((item) =>
    item.outcome === "new" || (item.outcome === "changed" && replace) ? [item.definition] : [],
  );
  const save = useAction(
    () => api.post("/projects/{project}/evaluators/import", { params, body: { evaluators, replace } }),
    {
      inlineError: true,
      onDone: (imported) => {
        toast(`Imported ${counted(imported.evaluators.length, "evaluator")}`);
        onImported();
        onClose();
      },
    },
  );

  async function read(files: File[]): Promise<void> {
    save.reset();
    setItems(await planImport(files, saved));
  }

  function obstacle(): string | undefined {
    if (items.length === 0) return "Choose files first.";
    if (count("refused") > 0) return "Correct what is refused and choose the files again.";
    return evaluators.length === 0 ? "There is nothing new to save." : undefined;
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="primary" loading={save.isPending} disabledReason={obstacle()}>
        {obstacle() ? "Import" : `Import ${counted(evaluators.length, "evaluator")}`}
      </Button>
    </>
  );
  return (
    <Dialog title="Import evaluators" size="md" footer={footer} onClose={onClose}>
      <Form id={formId} error={save.error} onSubmit={() => obstacle() || save.mutate()}>
        <FileDrop
          label="Drop JSON files here, or choose them"
          hint="Each holds one evaluator, a list of them, or an export."
          accept=".json,application/json"
          multiple
          onFiles={read}
          className={items.length > 0 ? "py-4" : undefined}
        />
        {items.length > 0 && (
          <ul aria-label="Evaluators in the files" className="divide-y rounded-lg border">
            {keyed(items).map(([position, item]) => (
              <ItemLine key={position} item={item} replace={replace} />
            ))}
          </ul>
        )}
        {count("changed") > 0 && (
          <Checkbox
            label="Save those that differ as new versions"
            hint="Their earlier versions stay in the history."
            checked={replace}
            onChecked={setReplace}
          />
        )}
      </Form>
    </Dialog>
  );
}

function ItemLine({ item, replace }: { item: ImportItem; replace: boolean }): ReactNode {
  const chips = {
    new: <Chip tone="pass">New</Chip>,
    same: <Chip>Already saved</Chip>,
    changed: replace ? <Chip tone="accent">New version</Chip> : <Chip tone="warn">Differs, left out</Chip>,
    refused: <Chip tone="fail">Refused</Chip>,
  };
  return (
    <li className="flex items-start justify-between gap-3 px-3 py-2">
      {item.outcome === "refused" ? (
        <div role="alert" className="wrap-anywhere min-w-0">
          <p className="font-medium">{item.source}</p>
          <p className="whitespace-pre-line text-fail text-xs">{item.problem}</p>
        </div>
      ) : (
        <div className="wrap-anywhere min-w-0">
          <p className="font-medium">{item.definition.name ?? item.definition.id}</p>
          <p className="font-mono text-muted text-xs">
            {item.definition.id} · {item.definition.type}
          </p>
          <p className="whitespace-pre-line text-warn text-xs">{item.warnings.join("\n")}</p>
        </div>
      )}
      {chips[item.outcome]}
    </li>
  );
}
