import { type UseMutationResult, useMutation, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Learned } from "../../../src/client/learn-connector.ts";
import type { SampleCall, TestResult } from "../../../src/core/contracts/connector-test.ts";
import type { McpTool } from "../../../src/core/contracts/discovery.ts";
import { otherArguments } from "../../../src/core/protocols/tool-arguments.ts";
import type { QuickImport, QuickRequest } from "../../../src/core/quick/request.ts";
import { api } from "../../api/api.ts";
import { explain } from "../../api/problems.ts";
import { useProject } from "../../app/project.ts";

interface Draft {
  text: string;
  place: string | undefined;
  shell: Record<string, string>;
  variables: Record<string, string>;
  files: SampleCall["files"];
  tool?: string | undefined;
  relay?: string | undefined;
}

type Attempt = Learned & { name: string; sample: SampleCall };
export type Tested = Attempt & { test: TestResult };

export interface RequestState {
  draft: Draft;
  /** Any change makes the last test void. */
  change(changes: Partial<Draft>): void;
  imported?: QuickImport;
  problem?: string;
  chosen: QuickRequest | undefined;
  /** Of an MCP server, once its address has been tried. */
  tools: McpTool[];
  /** The values that the request, or its tool, needs beside the question. */
  variables: string[];
  fileColumns: string[];
  testing: UseMutationResult<Attempt, Error, QuickRequest>;
  /** Once a test has passed. */
  tested: Tested | undefined;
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
  const [draft, setDraft] = useState<Draft>({ text: "", place: undefined, shell: {}, variables: {}, files: {} });
  const [server, setServer] = useState({ text: "", tools: [] as McpTool[] });
  const { data: importer, error } = useQuery({
    queryKey: ["quick importer"],
    queryFn: async () => (await loadImporter()).importForQuickEval,
    enabled: draft.text !== "",
    staleTime: "static",
  });
  const { imported, problem = error?.message } = useMemo(() => read(draft.text, importer), [draft.text, importer]);
  const chosen = imported?.choices.find(({ place }) => place === draft.place) ?? imported?.choices[0];
  const tools = server.text === draft.text ? server.tools : [];
  const tool = tools.find(({ name }) => name === draft.tool);
  const variables = [...(chosen?.variables ?? []), ...(tool ? otherArguments(tool) : [])];
  const fileColumns = chosen?.connector.form?.files?.map(({ column }) => column) ?? [];
  const testing = useMutation({
    async mutationFn(request: QuickRequest): Promise<Attempt> {
      const { definitionOf, SAMPLE_QUESTION, suggestName } = await loadImporter();
      const { learnConnector } = await import("../../../src/client/learn-connector.ts");
      const connector = { ...definitionOf(request, draft.shell), tool: tool?.name, relay: draft.relay };
      const sample = {
        input: request.text || SAMPLE_QUESTION,
        variables: Object.fromEntries(variables.map((name) => [name, draft.variables[name] ?? ""])),
        files: Object.fromEntries(fileColumns.map((column) => [column, draft.files[column] ?? []])),
      };
      const learned = await learnConnector(api, params.project, { connector, sample, unknown: request.unknown });
      setServer({ text: draft.text, tools: learned.tools });
      setDraft((latest) => ({ ...latest, tool: learned.connector.tool }));
      return { ...learned, name: suggestName(connector), sample };
    },
  });
  const { data } = testing;
  const tested = data?.test?.ok ? { ...data, test: data.test } : undefined;
  function change(changes: Partial<Draft>): void {
    testing.reset();
    setDraft({ ...draft, ...changes });
  }
  return { draft, change, imported, problem, chosen, tools, variables, fileColumns, testing, tested };
}
