import { datasetsRoutes as routes } from "../../core/contracts/routes/datasets.ts";
import { previewSource } from "../../core/datasets/import/preview.ts";
import { database } from "../../platform/db/database.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { addSafetyCases } from "./add-safety-cases.ts";
import { addVersion, restoreVersion } from "./add-version.ts";
import { deleteDataset } from "./delete-dataset.ts";
import { addDocument, downloadDocument } from "./documents.ts";
import { editDataset } from "./edit-dataset.ts";
import { exportDataset } from "./export-dataset.ts";
import { findDataset, findVersion, listDatasets, listVersions, presentDataset, presentVersion } from "./queries.ts";
import { getCase, listCases, listRows } from "./read-cases.ts";
import { receiveUpload } from "./read-upload.ts";
import { saveDataset } from "./save-dataset.ts";
import { updateDataset } from "./update-dataset.ts";

export const datasetsEndpoints: Endpoint[] = [
  implement(routes.list, ({ env, scope, query }) => listDatasets(database(env), scope, query)),
  implement(routes.create, ({ env, scope, actor, ...call }) =>
    saveDataset(env, scope, actor, { ...call, mayExist: false }),
  ),
  implement(routes.save, ({ env, scope, actor, ...call }) =>
    saveDataset(env, scope, actor, { ...call, mayExist: true }),
  ),
  implement(routes.preview, async ({ request, query }) => {
    const { source, options } = await (await receiveUpload(request, query)).open();
    return previewSource(source, options);
  }),
  implement(routes.get, ({ env, scope, params }) =>
    findDataset(database(env), scope, params.dataset).then(presentDataset),
  ),
  implement(routes.update, ({ env, scope, actor, params, body }) =>
    updateDataset(env, scope, actor, params.dataset, body),
  ),
  implement(routes.delete, ({ env, scope, actor, params }) => deleteDataset(env, scope, actor, params.dataset)),
  implement(routes.listCases, ({ env, scope, params, query }) => listCases(env, scope, params.dataset, query)),
  implement(routes.listRows, ({ env, scope, params, query }) => listRows(env, scope, params.dataset, query)),
  implement(routes.getCase, ({ env, scope, params, query }) =>
    getCase(env, scope, params.dataset, params.case, query.version),
  ),
  implement(routes.edit, ({ env, scope, actor, params, body }) => editDataset(env, scope, actor, params.dataset, body)),
  implement(routes.addSafetyCases, ({ env, scope, actor, params, body }) =>
    addSafetyCases(env, scope, actor, params.dataset, body),
  ),
  implement(routes.listVersions, async ({ env, scope, params, query }) => {
    const { id } = await findDataset(database(env), scope, params.dataset);
    return listVersions(database(env), scope, id, query);
  }),
  implement(routes.getVersion, async ({ env, scope, params }) => {
    const dataset = await findDataset(database(env), scope, params.dataset);
    return presentVersion(await findVersion(database(env), scope, dataset, Number(params.version) || 0));
  }),
  implement(routes.addVersion, ({ env, scope, actor, params, ...call }) =>
    addVersion(env, scope, actor, params.dataset, call),
  ),
  implement(routes.restoreVersion, ({ env, scope, actor, params }) =>
    restoreVersion(env, scope, actor, params.dataset, Number(params.version) || 0),
  ),
  implement(routes.export, ({ env, scope, params, query }) => exportDataset(env, scope, params.dataset, query)),
  implement(routes.addDocument, ({ env, scope, actor, params, query, request }) =>
    addDocument(env, scope, actor, { datasetId: params.dataset, path: query.name, request }),
  ),
  implement(routes.downloadDocument, ({ env, scope, params }) => downloadDocument(env, scope, params.document)),
];
