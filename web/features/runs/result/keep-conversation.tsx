import type { ReactNode } from "react";
import type { Message } from "../../../../src/core/contracts/answer.ts";
import type { Case } from "../../../../src/core/contracts/case.ts";
import { fixedCaseOf } from "../../../../src/core/simulated-user/fixed-case.ts";
import { useProject } from "../../../app/project.ts";
import { AddCasesDialog, addCase } from "../../../components/datasets/add-cases-dialog.tsx";

interface KeepConversationProps {
  item: Case;
  messages: Message[];
  onClose(): void;
}

export function KeepConversation({ item, messages, onClose }: KeepConversationProps): ReactNode {
  const { project } = useProject().params;
  return (
    <AddCasesDialog
      submit="Add case"
      description="Runs of that dataset will send these same messages in order, with no model playing the user."
      add={(dataset) => addCase(project, dataset, fixedCaseOf(item, messages), Object.keys(item.files ?? {}))}
      onClose={onClose}
    />
  );
}
