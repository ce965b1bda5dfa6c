import { type ReactNode, useState } from "react";
import type { ResponseFormat } from "../../../../src/core/contracts/connector.ts";
import type { Inspection } from "../../../../src/core/contracts/connector-test.ts";
import { DIALECT_NAMES, RESPONSE_FORMATS } from "../../../../src/core/contracts/constants.ts";
import type { DialectName } from "../../../../src/core/contracts/stream-dialect.ts";
import { FORMAT_NAMES } from "../../../components/calls/inspection.ts";
import { Field } from "../../../components/forms/form.tsx";
import { type Option, Select, Textarea } from "../../../components/forms/input.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { isStream, type MappingDraft, type MappingValues } from "./mapping-values.ts";

const FORMATS = RESPONSE_FORMATS.map((value) => ({ value, label: FORMAT_NAMES[value] }));

const FORMAT_HINTS: Record<ResponseFormat, string> = {
  auto: "JSON, or else plain text.",
  json: "A body that is not JSON is an error.",
  sse: "The events are joined into content, and listed in events.",
  ndjson: "A list, with one JSON value from each line.",
  key_value: "An object, from lines of key: value or key=value.",
  yaml: "One YAML document.",
  text: "Take all of it with $, or a part with a re: path.",
};

const DIALECT_LABELS: Record<DialectName, string> = {
  openai_chat: "OpenAI Chat Completions",
  openai_responses: "OpenAI Responses",
  anthropic: "Anthropic",
  gemini: "Gemini",
  vercel_ui: "Vercel AI SDK",
  vercel_data: "Vercel AI SDK data stream",
  dify: "Dify",
  langserve: "LangServe",
  langgraph: "LangGraph",
  ollama: "Ollama",
  ag_ui: "AG-UI",
  a2a: "A2A",
  mcp: "MCP",
  json: "Other JSON events",
  text: "Plain text events",
};

const DIALECTS: Option<MappingValues["dialect"]>[] = [
  { value: "recognised", label: "Recognise it from the events" },
  ...DIALECT_NAMES.map((value) => ({ value, label: DIALECT_LABELS[value] })),
  { value: "own", label: "Describe my own…" },
];

interface FormatFieldsProps {
  draft: MappingDraft;
  inspection: Inspection | undefined;
  dialectError: string | undefined;
  dialectAsYaml: ((json: string) => string) | undefined;
}

export function FormatFields({ draft, inspection, dialectError, dialectAsYaml }: FormatFieldsProps): ReactNode {
  const { format, dialect } = draft.values;
  const [untouched] = useState(draft.values.ownDialect);
  const rules = draft.bind("ownDialect");
  const likely = inspection?.format_hint;
  const recognised = dialect === "recognised" && DIALECT_NAMES.find((name) => name === inspection?.dialect);
  const useLikely = likely && (
    <Button size="sm" needs="admin" onClick={() => draft.change({ format: likely })}>
      Use {FORMAT_NAMES[likely]}
    </Button>
  );
  return (
    <>
      <Field label="Response format" hint={FORMAT_HINTS[format]}>
        <Select options={FORMATS} {...draft.bind("format")} />
      </Field>
      {likely && likely !== format && (
        <Notice action={useLikely}>This response looks like {FORMAT_NAMES[likely]}.</Notice>
      )}
      {isStream(format) && (
        <Field label="Stream dialect" hint={recognised && `Recognised: ${DIALECT_LABELS[recognised]}.`}>
          <Select options={DIALECTS} {...draft.bind("dialect")} />
        </Field>
      )}
      {isStream(format) && dialect === "own" && dialectAsYaml && (
        <Field
          label="Dialect rules"
          name="response.dialect"
          error={dialectError}
          hint="YAML or JSON. Each rule picks events by event or where, and reads a path in them. The lists are text, end, error, reasoning, refusal, cut_off, tool_calls, sources, usage and model."
        >
          <Textarea
            mono
            rows={4}
            {...rules}
            value={rules.value === untouched ? dialectAsYaml(untouched) : rules.value}
          />
        </Field>
      )}
    </>
  );
}
