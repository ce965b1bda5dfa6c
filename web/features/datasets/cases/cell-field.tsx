import { Plus, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { CaseColumn } from "../../../../src/core/datasets/columns/case-columns.ts";
import type { Field as KnownField } from "../../../../src/core/datasets/columns/columns.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import type { DatasetView } from "../dataset-view.ts";
import { labelOf } from "../labels.ts";
import { CheckList } from "./checks/check-list.tsx";
import { DocumentList } from "./document-list.tsx";
import { type Draft, type GradedSource, TURN_COLUMNS, type TurnDraft, turnDraftOf } from "./drafts.ts";

const HINTS: Partial<Record<KnownField | Draft["kind"], string>> = {
  id: "Runs are compared case by case, by this id.",
  critical: "When a critical case fails, so does the run.",
  names: "Separate them with commas.",
  json: "JSON. Anything else is kept as text.",
};
const ITEM_NOUNS: Partial<Record<KnownField, string>> = {
  retrieval_context: "passage",
  expected_sources: "source",
  expected_output: "answer",
};
const BOOLEANS = [
  { value: "", label: "Not set" },
  { value: "true", label: "True" },
  { value: "false", label: "False" },
];

interface CellFieldProps {
  column: CaseColumn;
  draft: Draft;
  params: DatasetView["params"];
  readOnly: boolean;
  /** The turn that it belongs to, from 1. */
  turn?: number;
  onDraft(draft: Draft): void;
}

export function CellField({ column, draft, params, readOnly, turn, onDraft }: CellFieldProps): ReactNode {
  const { field } = column;
  const label = turn ? `${labelOf(column)} in turn ${turn}` : labelOf(column);
  if (!("text" in draft)) {
    return (
      <fieldset className="flex min-w-0 flex-col gap-1.5">
        <legend className="wrap-anywhere mb-1.5 font-medium">{label}</legend>
        {draft.kind === "checks" && (
          <CheckList
            checks={draft.checks}
            prefix={turn ? `Turn ${turn} ` : ""}
            readOnly={readOnly}
            onChecks={(checks) => onDraft({ ...draft, checks })}
          />
        )}
        {draft.kind === "turns" && (
          <TurnList {...{ params, readOnly }} turns={draft.turns} onTurns={(turns) => onDraft({ ...draft, turns })} />
        )}
        {draft.kind === "documents" && (
          <DocumentList
            {...{ params, readOnly }}
            documents={draft.documents}
            onDocuments={(documents) => onDraft({ ...draft, documents })}
          />
        )}
        {draft.kind === "items" && (
          <ItemList
            noun={(field && ITEM_NOUNS[field]) ?? "item"}
            items={draft.items}
            readOnly={readOnly}
            onItem={(index, text) =>
              onDraft({ ...draft, items: draft.items.toSpliced(index, 1, ...(text === null ? [] : [text])) })
            }
          />
        )}
        {draft.kind === "grades" && (
          <GradeList
            sources={draft.sources}
            readOnly={readOnly}
            onSources={(sources) => onDraft({ ...draft, sources })}
          />
        )}
        {field === "expected_sources" && draft.kind === "items" && draft.items.length > 0 && !readOnly && (
          <button
            type="button"
            className="link self-start"
            onClick={() => onDraft({ kind: "grades", sources: draft.items.map((id) => ({ id, grade: "1" })) })}
          >
            Grade them
          </button>
        )}
        {field === "expected_output" && !turn && (
          <p className="text-faint text-xs">
            Any one is right. In a conversation of as many turns, each is for its turn.
          </p>
        )}
      </fieldset>
    );
  }
  const { kind } = draft;
  const control = { value: draft.text, onValue: (text: string) => onDraft({ kind, text }) };
  const addAnswer = field === "expected_output" && !readOnly && draft.text.trim() !== "" && (
    <button type="button" className="link" onClick={() => onDraft({ kind: "items", items: [draft.text, ""] })}>
      Add another answer
    </button>
  );
  return (
    <Field label={label} aside={addAnswer} hint={readOnly ? undefined : ((field && HINTS[field]) ?? HINTS[kind])}>
      {kind === "boolean" && <Select {...control} options={BOOLEANS} disabled={readOnly} className="w-36" />}
      {(kind === "line" || kind === "names") && <Input {...control} readOnly={readOnly} />}
      {(kind === "text" || kind === "json") && (
        <Textarea {...control} dir="auto" readOnly={readOnly} mono={kind === "json"} rows={field && !turn ? 3 : 1} />
      )}
    </Field>
  );
}

interface TurnListProps extends Pick<CellFieldProps, "params" | "readOnly"> {
  turns: TurnDraft[];
  onTurns(turns: TurnDraft[]): void;
}

function TurnList({ turns, params, readOnly, onTurns }: TurnListProps): ReactNode {
  const blank = turnDraftOf("");
  return (
    <ItemList
      noun="turn"
      items={turns.map(({ input }) => input)}
      readOnly={readOnly}
      onItem={(index, input) =>
        onTurns(
          input === null ? turns.toSpliced(index, 1) : turns.toSpliced(index, 1, { ...(turns[index] ?? blank), input }),
        )
      }
    >
      {(index) => {
        const turn = turns[index] as TurnDraft;
        const expectsAny = JSON.stringify(turn.expects) !== JSON.stringify(blank.expects);
        return (
          <div className="mb-1 ml-5.5">
            <Disclosure key={turns.length} summary={`What turn ${index + 1} must do`} defaultOpen={expectsAny}>
              {TURN_COLUMNS.map((column, position) => (
                <CellField
                  key={column.name}
                  {...{ column, params, readOnly }}
                  turn={index + 1}
                  draft={turn.expects[position] as Draft}
                  onDraft={(draft) =>
                    onTurns(turns.with(index, { ...turn, expects: turn.expects.with(position, draft) }))
                  }
                />
              ))}
            </Disclosure>
          </div>
        );
      }}
    </ItemList>
  );
}

interface GradeListProps {
  sources: GradedSource[];
  readOnly: boolean;
  onSources(sources: GradedSource[]): void;
}

function GradeList({ sources, readOnly, onSources }: GradeListProps): ReactNode {
  const change = (index: number, changes: Partial<GradedSource>): void =>
    onSources(sources.toSpliced(index, 1, { id: "", grade: "1", ...sources[index], ...changes }));
  return (
    <>
      <ItemList
        noun="source"
        items={sources.map(({ id }) => id)}
        readOnly={readOnly}
        onItem={(index, id) => (id === null ? onSources(sources.toSpliced(index, 1)) : change(index, { id }))}
        beside={(index) => (
          <Input
            aria-label={`Grade of source ${index + 1}`}
            type="number"
            min={0}
            step="any"
            className="w-20 shrink-0"
            readOnly={readOnly}
            value={sources[index]?.grade ?? ""}
            onValue={(grade) => change(index, { grade })}
          />
        )}
      />
      <p className="text-faint text-xs">The number is a grade: higher is more relevant, and 0 is not relevant.</p>
    </>
  );
}

interface ItemListProps {
  noun: string;
  items: string[];
  readOnly: boolean;
  /** `null` removes the item, and the index after the last adds one. */
  onItem(index: number, text: string | null): void;
  beside?(index: number): ReactNode;
  /** What goes under an item. */
  children?(index: number): ReactNode;
}

function ItemList({ noun, items, readOnly, onItem, beside, children }: ItemListProps): ReactNode {
  return (
    <>
      {keyed(items).map(([index, item]) => (
        <Fragment key={index}>
          <div className="flex items-start gap-1.5">
            <span className="w-4 shrink-0 pt-2 text-faint text-xs tabular-nums">{index + 1}</span>
            <Textarea
              aria-label={`${noun} ${index + 1}`}
              dir="auto"
              rows={1}
              readOnly={readOnly}
              value={item}
              onValue={(text) => onItem(index, text)}
            />
            {beside?.(index)}
            {!readOnly && (
              <IconButton icon={X} label={`Remove ${noun} ${index + 1}`} onClick={() => onItem(index, null)} />
            )}
          </div>
          {children?.(index)}
        </Fragment>
      ))}
      {readOnly ? (
        items.length === 0 && <p className="text-faint">None</p>
      ) : (
        <Button size="sm" icon={Plus} onClick={() => onItem(items.length, "")} className="self-start">
          Add {noun}
        </Button>
      )}
    </>
  );
}
