import type { Contents, NewDataset, SavedDataset, UploadQuery } from "../../core/contracts/dataset.ts";
import { invalid } from "../../core/errors.ts";
import { auditEntry } from "../../platform/audit.ts";
import { database, isUniqueViolation } from "../../platform/db/database.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import type { Actor, Scope } from "../../platform/scope.ts";
import { nameTaken } from "./commit-version.ts";
import { type DatasetRow, datasetByName, datasetInsert, findDataset, presentDataset } from "./queries.ts";
import { inlineCases, receiveUpload } from "./read-upload.ts";
import { updateDataset } from "./update-dataset.ts";
import { writeVersion } from "./write-version.ts";

const NO_CONTENTS: Contents = {
  case_count: 0,
  columns: [],
  mapping: {},
  tags: {},
  evaluator_ids: {},
  turn_count: 0,
};

interface SaveRequest {
  /** These two are read only if there is no `body`. */
  request?: Request;
  query?: UploadQuery;
  /** Absent when the request's body is a file. */
  body: NewDataset | undefined;
  /** Whether a dataset that has the name already gets a new version. */
  mayExist: boolean;
}

export async function saveDataset(
  env: Env,
  scope: Scope,
  actor: Actor,
  { request, query = {}, body, mayExist }: SaveRequest,
): Promise<SavedDataset> {
  const upload = body || !request ? undefined : await receiveUpload(request, query);
  const name = body?.name ?? upload?.name;
  if (!name) {
    const fix = "With a file, add ?name=… to the address. With { name, cases }, send Content-Type: application/json.";
    throw invalid("invalid_input", `name: This is required. ${fix}`);
  }
  const existing = await datasetByName(database(env), scope, name);
  if (existing && !mayExist) throw nameTaken(name);
  const { description, cases } = body ?? {};
  const dataset = existing ?? blankDataset(name, description);
  const incoming = cases ? inlineCases({ ...body, cases }) : await upload?.open();
  const target = { dataset, isNew: !existing, onRace: mayExist ? "follow" : "refuse" } as const;
  const saved = incoming
    ? await writeVersion(env, scope, actor, target, incoming)
    : {
        ...presentDataset(existing ?? (await insertEmpty(env, scope, actor, dataset, mayExist))),
        changed: false,
        warnings: [],
      };
  if (description === undefined || description === saved.description) return saved;
  return { ...saved, ...(await updateDataset(env, scope, actor, saved.id, { description })) };
}

function blankDataset(name: string, description = ""): DatasetRow {
  const now = new Date().toISOString();
  const empty = { version: 0, contents: NO_CONTENTS, storedBytes: 0 };
  return { id: newId("ds"), name, description, ...empty, createdAt: now, updatedAt: now };
}

async function insertEmpty(
  env: Env,
  scope: Scope,
  actor: Actor,
  dataset: DatasetRow,
  mayExist: boolean,
): Promise<DatasetRow> {
  const db = database(env);
  try {
    const created = auditEntry(db, scope, actor, { action: "dataset.created", target: dataset });
    await db.batch([datasetInsert(db, scope, dataset), created]);
    return dataset;
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    if (!mayExist) throw nameTaken(dataset.name);
    return findDataset(db, scope, dataset.name);
  }
}
