import { type UseMutationResult, useMutation, useQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { QuickEval } from "../../../src/client/quick-eval.ts";
import type { TestResult } from "../../../src/core/contracts/connector-test.ts";
import type { QuickImport, QuickRequest } from "../../../src/core/quick/request.ts";
import { counted, shortened } from "../../../src/core/text.ts";
import { api } from "../../api/api.ts";
import { explain } from "../../api/problems.ts";
import { useProject } from "../../app/project.ts";
import { TestOutcome } from "../../components/calls/test-outcome.tsx";
import { Field, Form } from "../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../components/forms/input.tsx";
import { Disclosure } from "../../components/ui/blocks.tsx";
import { Button } from "../../components/ui/button.tsx";

const EXAMPLE = `curl https://bot.example.com/chat \\
  -H 'Authorization: Bearer …' \\
  -d '{"message": "Where is my order?"}'`;

interface Draft {
  text: string;
  place: string | undefined;
  shell: Record<string, string>;
  variables: Record<string, string>;
}

interface Tested extends Pick<QuickEval, "name" | "connector" | "sample"> {
  test: TestResult;
}

interface RequestState {
  draft: Draft;
  /** Any change makes the last test void. */
  change(changes: Partial<Draft>): void;
  imported?: QuickImport;
  problem?: string;
  chosen: QuickRequest | undefined;
  testing: UseMutationResult<Tested, Error, QuickRequest>;
}

/** The importers weigh as much as the rest of the page, so they are fetched once there is a command to read. */
const loadImporter = () => import("../../../src/core/quick/request.ts");

function read(
  text: string,
  importer: ((text: string) => QuickImport) | undefined,
): Pick<RequestState, "imported" | "problem"> {
  try {
    return importer && text.trim() ? { imported: importer(text) } : {};
  } catch (error) {
    return { problem: explain(error) };
  }
}

export function useRequest(): RequestState {
  const { params } = useProject();
  const [draft, setDraft] = useState<Draft>({ text: "", place: undefined, shell: {}, variables: {} });
  const { data: importer, error } = useQuery({
    queryKey: ["quick importer"],
    queryFn: async () => (await loadImporter()).importForQuickEval,
    enabled: draft.text !== "",
    staleTime: "static",
  });
  const { imported, problem = error?.message } = useMemo(() => read(draft.text, importer), [draft.text, importer]);
  const chosen = imported?.choices.find(({ place }) => place === draft.place) ?? imported?.choices[0];
  const testing = useMutation({
    mutationFn: async (request: QuickRequest): Promise<Tested> => {
      const { definitionOf, SAMPLE_QUESTION, suggestName } = await loadImporter();
      const connector = definitionOf(request, draft.shell);
      const variables = Object.fromEntries(request.variables.map((name) => [name, draft.variables[name] ?? ""]));
      const sample = { input: request.text || SAMPLE_QUESTION, variables };
      const test = await api.post("/projects/{project}/connectors/test", { params, body: { connector, ...sample } });
      return { name: suggestName(connector), connector, sample, test };
    },
  });
  function change(changes: Partial<Draft>): void {
    testing.reset();
    setDraft({ ...draft, ...changes });
  }
  return { draft, change, imported, problem, chosen, testing };
}

export function RequestStep({ request }: { request: RequestState }): ReactNode {
  const { draft, change, imported, problem, chosen, testing } = request;
  const test = testing.data?.test;
  const places = (imported?.choices ?? []).map(({ place, text }) => ({
    value: place,
    label: text ? `“${shortened(text, 60)}” in ${place}` : place,
  }));
  return (
    <Form error={testing.error} onSubmit={() => chosen && testing.mutate(chosen)}>
      <Field
        label="cURL command"
        error={problem}
        hint="From your API's docs, or Copy as cURL in the Network tab of your browser's developer tools."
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
      {chosen && (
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
      {chosen?.variables.map((name) => (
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
        disabledReason={chosen ? undefined : "Paste a cURL command first."}
        loading={testing.isPending}
        className="self-start"
      >
        {test ? "Test again" : "Send a test"}
      </Button>
      {test && !test.ok && <TestOutcome test={test} />}
    </Form>
  );
}
