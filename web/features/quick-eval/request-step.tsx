import { Send } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { counted, shortened } from "../../../src/core/text.ts";
import { TestOutcome } from "../../components/calls/test-outcome.tsx";
import { Field, Form } from "../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../components/forms/input.tsx";
import { RelayField } from "../../components/forms/relay-field.tsx";
import { Disclosure } from "../../components/ui/blocks.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import type { RequestState } from "./use-request.ts";

const SampleDocuments = lazy(async () => ({
  default: (await import("../connectors/sample/sample-documents.tsx")).SampleDocuments,
}));

const EXAMPLE = `curl https://bot.example.com/chat \\
  -H 'Authorization: Bearer …' \\
  -d '{"message": "Where is my order?"}'`;

export function RequestStep({ request }: { request: RequestState }): ReactNode {
  const { draft, change, imported, problem, chosen, tools, variables, fileColumns, testing } = request;
  const test = testing.data?.test;
  const places = (imported?.choices ?? []).map(({ place, text }) => ({
    value: place,
    label: text ? `“${shortened(text, 60)}” in ${place}` : place,
  }));
  return (
    <Form error={testing.error} onSubmit={() => chosen && testing.mutate(chosen)}>
      <Field
        label="cURL command or address"
        error={problem}
        hint="From your API's docs, or Copy as cURL in the Network tab of your browser's developer tools. A WebSocket, an A2A or AG-UI agent and an MCP server need only their address."
      >
        <Textarea
          autoFocus
          mono
          rows={4}
          placeholder={EXAMPLE}
          value={draft.text}
          onValue={(text) => change({ text })}
          className="max-h-56"
        />
      </Field>
      {chosen && !chosen.unknown && (
        <Field label="The question in it" hint="Each of your questions takes this place.">
          <Select value={chosen.place} options={places} onValue={(place) => change({ place })} />
        </Field>
      )}
      {chosen?.shellVariables.map((name) => (
        <Field key={name} label={`Value of $${name}`} hint="In a header, query or body, it is stored as a secret.">
          <Input
            required
            mono
            type="password"
            autoComplete="new-password"
            value={draft.shell[name] ?? ""}
            onValue={(value) => change({ shell: { ...draft.shell, [name]: value } })}
          />
        </Field>
      ))}
      {chosen && (
        <RelayField
          hint="A relay reaches a private network."
          value={draft.relay}
          onValue={(relay) => change({ relay })}
        />
      )}
      {tools.length > 0 && (
        <Field
          label="Tool"
          hint={shortened(
            tools.find(({ name }) => name === draft.tool)?.description || "Each question calls it once.",
            300,
          )}
        >
          <Select
            placeholder="Choose the tool to ask"
            value={draft.tool ?? ""}
            options={tools.map(({ name }) => ({ value: name, label: name }))}
            onValue={(tool) => change({ tool })}
          />
        </Field>
      )}
      {fileColumns.length > 0 && (
        <Suspense>
          <SampleDocuments columns={fileColumns} value={draft.files} onValue={(files) => change({ files })} />
        </Suspense>
      )}
      {variables.map((name) => (
        <Field
          key={name}
          label={`Value of {{${name}}}`}
          hint="Used wherever the questions have no column of this name."
        >
          <Input
            value={draft.variables[name] ?? ""}
            onValue={(value) => change({ variables: { ...draft.variables, [name]: value } })}
          />
        </Field>
      ))}
      {imported && imported.warnings.length > 0 && (
        <Disclosure summary={`${counted(imported.warnings.length, "note")} on this command`} defaultOpen>
          <ul className="wrap-anywhere list-disc whitespace-pre-line pl-5 text-muted">
            {imported.warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Disclosure>
      )}
      <Button
        type="submit"
        variant={test?.ok ? "secondary" : "primary"}
        icon={Send}
        needs="admin"
        disabledReason={chosen ? undefined : "Paste a cURL command or an address first."}
        loading={testing.isPending}
        className="self-start"
      >
        {test ? "Test again" : "Send a test"}
      </Button>
      {testing.data && !test && tools.length === 0 && <Notice tone="warn">This MCP server lists no tools.</Notice>}
      {test && !test.ok && <TestOutcome test={test} />}
    </Form>
  );
}
