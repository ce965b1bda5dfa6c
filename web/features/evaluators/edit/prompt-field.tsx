import { type ReactNode, useRef } from "react";
import { Field } from "../../../components/forms/form.tsx";
import { Textarea } from "../../../components/forms/input.tsx";

const VARIABLES = ["{prompt}", "{response}", "{expected}"];
const EXAMPLE =
  "Question: {prompt}\nAnswer: {response}\n\nHow polite is the answer, from 1 to 5?\nEnd with GRADE: and the number.";

interface PromptFieldProps {
  value: string;
  error: string | undefined;
  onValue(value: string): void;
}

export function PromptField({ value, error, onValue }: PromptFieldProps): ReactNode {
  const textarea = useRef<HTMLTextAreaElement>(null);

  function insert(variable: string): void {
    const field = textarea.current;
    if (!field) return;
    field.setRangeText(variable, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    onValue(field.value);
  }

  const buttons = (
    <span className="flex gap-1">
      {VARIABLES.map((variable) => (
        <button
          key={variable}
          type="button"
          aria-label={`Insert ${variable}`}
          onClick={() => insert(variable)}
          className="h-6 rounded-sm bg-hover px-1.5 font-mono text-muted enabled:hover:text-ink"
        >
          {variable}
        </button>
      ))}
    </span>
  );
  return (
    <Field
      label="Eval prompt"
      name="eval_prompt"
      error={error}
      aside={buttons}
      hint="The judge gets this with the case's input, the answer and the expected output filled in. State one range."
    >
      <Textarea ref={textarea} mono rows={7} placeholder={EXAMPLE} value={value} onValue={onValue} />
    </Field>
  );
}
