import { Plug, Plus } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { Connector } from "../../../src/core/contracts/connector.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { useListSearch } from "../../components/tables/list-search.tsx";
import { Table } from "../../components/tables/table.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Page } from "../../components/ui/page.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { connectorColumns } from "./connector-columns.tsx";
import { useTestSample } from "./sample/test-sample.ts";

// They check requests and read responses with the server's own code, which the list does without.
const RequestSheet = lazy(async () => ({ default: (await import("./request/request-sheet.tsx")).RequestSheet }));
const OutputSheet = lazy(async () => ({ default: (await import("./output/output-sheet.tsx")).OutputSheet }));

/** The open sheet lives in the address: `edit` for a request, `output` for a response. */
export function ConnectorsPage(): ReactNode {
  const { params } = useProject();
  const connectors = useApiList("/projects/{project}/connectors", { params });
  const [{ edit, output }, setUrlState] = useUrlState();
  const search = useListSearch("Search connectors");
  // Kept here, so that what was typed for one sheet's test is there in the next.
  const sample = useTestSample();

  const find = (wanted: string | undefined): Connector | undefined => connectors.data?.find(({ id }) => id === wanted);
  const editing = edit === "new" ? null : find(edit);
  const mapping = editing === undefined && find(output);
  const openRequest = (id: string): void => setUrlState({ edit: id, output: undefined });
  const openOutput = ({ id }: Connector): void => setUrlState({ edit: undefined, output: id }, { ignoreBlocker: true });
  const close = (): void => setUrlState({ edit: undefined, output: undefined }, { ignoreBlocker: true });

  const create = (
    <Button variant="primary" icon={Plus} needs="admin" onClick={() => openRequest("new")}>
      New connector
    </Button>
  );
  const empty = connectors.data?.length ? (
    search.noMatch
  ) : (
    <EmptyState icon={Plug} title="No connectors yet" action={create}>
      Describe one request to your AI system, or import it from cURL, a HAR file or Postman.
    </EmptyState>
  );

  return (
    <Page title="Connectors" actions={create} width="full">
      <div className="flex flex-col gap-3">
        {Boolean(connectors.data?.length) && search.input}
        <Loaded query={connectors}>
          {(rows) => (
            <Table
              label="Connectors"
              columns={connectorColumns(openRequest, openOutput)}
              rows={rows.filter(({ name, description, url }) => search.matches(name, description, url))}
              rowKey={({ id }) => id}
              onOpen={openOutput}
              current={edit ?? output}
              empty={empty}
            />
          )}
        </Loaded>
      </div>
      <Suspense>
        {editing !== undefined && (
          <RequestSheet key={edit} connector={editing} sample={sample} onSaved={openOutput} onClose={close} />
        )}
        {mapping && (
          <OutputSheet
            key={output}
            connector={mapping}
            sample={sample}
            onEditRequest={() => openRequest(mapping.id)}
            onClose={close}
          />
        )}
      </Suspense>
    </Page>
  );
}
