import type { ReactNode } from "react";
import { LIMITS } from "../../../../src/core/limits.ts";
import { useOptionalPart } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Textarea } from "../../../components/forms/input.tsx";
import { Rows } from "../../../components/forms/rows.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { Code, CodeBlock, Disclosure, Facts } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Choice } from "./choice.tsx";
import type { RequestDraft } from "./request-draft.ts";

const KINDS = [
  { value: "template", label: "JSON or raw" },
  { value: "form", label: "Form with files" },
] as const;

const DEFAULT_BODY_LAID_OUT = '{\n  "input": "{{input}}"\n}';

const PLACEHOLDERS: [placeholder: string, meaning: string][] = [
  ["input", "The case's question, or the current turn of a conversation"],
  ["any_name", "A dataset column, chosen when a run starts"],
  ["secret.NAME", "One of the named secrets below"],
  ["conversation.id", "New for each case, and the same for all its turns"],
  ["conversation.messages", "The earlier turns and this one, each with a role and content"],
  ["previous.PATH", "A value from the previous reply, say a session id"],
];

interface BodyFieldsProps {
  draft: RequestDraft;
  bodyError: string | undefined;
}

export function BodyFields({ draft, bodyError }: BodyFieldsProps): ReactNode {
  const { method, body, form } = draft.values;
  const asForm = useOptionalPart(draft.bind("form"), { text: [], files: [] });
  if (method === "GET") {
    return (
      <>
        <p className="text-muted">
          A GET request has no body. Put <Code>{"{{input}}"}</Code> in the URL or in a query param.
        </p>
        {body && (
          <Part
            title="Kept, but sent only with another method"
            aside={
              <Button size="sm" onClick={() => draft.change({ body: undefined })}>
                Remove the body
              </Button>
            }
          >
            <CodeBlock label="Unsent body" text={body} className="max-h-40" />
          </Part>
        )}
      </>
    );
  }
  return (
    <>
      <Choice
        label="Request body"
        options={KINDS}
        value={form ? "form" : "template"}
        onValue={(kind) => asForm.onChecked(kind === "form")}
      />
      {form ? (
        <FormFields draft={draft} />
      ) : (
        <Field
          label="Body template"
          name="body"
          error={bodyError}
          hint="In JSON, keep a variable inside quotes. Its value is escaped for you, and a number or list keeps its type."
        >
          <Textarea
            mono
            rows={5}
            placeholder="No body is sent"
            value={body ?? (method === "DELETE" ? "" : DEFAULT_BODY_LAID_OUT)}
            onValue={(typed) => draft.change({ body: typed })}
          />
        </Field>
      )}
    </>
  );
}

export function PlaceholderHelp(): ReactNode {
  return (
    <Disclosure summary="Variables and conversations">
      <p className="text-muted">Use them anywhere in the request. A conversation is sent one turn at a time.</p>
      <Facts facts={PLACEHOLDERS.map(([placeholder, meaning]) => [`{{${placeholder}}}`, meaning])} />
    </Disclosure>
  );
}

function FormFields({ draft }: { draft: RequestDraft }): ReactNode {
  const cell = { mono: true, className: "w-auto grow basis-32" };
  return (
    <>
      <Rows
        legend="File fields"
        noun="File field"
        hint="The name that the endpoint expects, and the dataset's file column. Each of a case's documents is one part."
        name="form.files"
        limit={LIMITS.requestFields}
        blank={{ name: "", column: "" }}
        {...draft.bind("form.files")}
      >
        {({ name, column }, { label, change }) => (
          <>
            <Input
              {...cell}
              aria-label={`${label} name`}
              placeholder="Field name"
              required={column !== ""}
              value={name}
              onValue={(typed) => change({ name: typed })}
            />
            <Input
              {...cell}
              aria-label={`${label} dataset column`}
              placeholder={name || "Dataset column"}
              value={column}
              onValue={(typed) => change({ column: typed })}
            />
          </>
        )}
      </Rows>
      <Rows
        legend="Text fields"
        noun="Text field"
        hint="A value may hold variables."
        name="form.text"
        limit={LIMITS.requestFields}
        blank={{ name: "", value: "" }}
        {...draft.bind("form.text")}
      >
        {({ name, value }, { label, change }) => (
          <>
            <Input
              {...cell}
              aria-label={`${label} name`}
              placeholder="Field name"
              required={value !== ""}
              value={name}
              onValue={(typed) => change({ name: typed })}
            />
            <Textarea
              {...cell}
              rows={1}
              aria-label={`${label} value`}
              placeholder="{{input}}"
              value={value}
              onValue={(typed) => change({ value: typed })}
            />
          </>
        )}
      </Rows>
    </>
  );
}
