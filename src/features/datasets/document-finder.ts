import type { DocumentRef } from "../../core/contracts/case.ts";
import { quoted } from "../../core/datasets/cells/cell-error.ts";
import type { DocumentMention } from "../../core/datasets/import/case-import.ts";
import { digestOf } from "../../core/datasets/import/content-hash.ts";
import { invalid } from "../../core/errors.ts";
import { documentKey, openDocument } from "../../platform/documents.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { describeDocument, nameKey } from "./documents.ts";
import type { VersionFiles } from "./storage/version-files.ts";

/** Finds the documents that file cells name, for one import into one dataset. */
export class DocumentFinder {
  readonly #env: Env;
  readonly #scope: Scope;
  readonly #datasetId: string;
  readonly #found = new Map<string, DocumentRef>();
  /** Those of another dataset, whose export this is. They are copied, so that either dataset can be deleted. */
  readonly #borrowed = new Map<string, DocumentRef>();

  constructor(env: Env, scope: Scope, datasetId: string) {
    this.#env = env;
    this.#scope = scope;
    this.#datasetId = datasetId;
  }

  /** Spares a look-up for a document that a stored case already has. */
  remember(document: DocumentRef): void {
    this.#found.set(document.id, document);
  }

  async find(mention: DocumentMention): Promise<DocumentRef> {
    const { id, name } = typeof mention === "string" ? { id: mention, name: mention } : mention;
    const found = this.#found.get(id) ?? (await this.#byId(id)) ?? (await this.#byName(String(name ?? id)));
    if (!found) {
      throw invalid("missing_document", `There is no document ${quoted(name ?? id)}. Upload it to the dataset first.`);
    }
    this.#found.set(id, found);
    return found;
  }

  async copyBorrowed(files: VersionFiles): Promise<void> {
    for (const { size } of this.#borrowed.values()) await files.reserve(size);
    for (const [sourceId, { id }] of this.#borrowed) {
      const source = await openDocument(this.#env, this.#scope, sourceId);
      if (!source) throw invalid("missing_document", "A document was deleted during the import. Upload it again.");
      const { body, customMetadata } = source;
      await this.#env.FILES.put(documentKey(this.#scope, id) as string, body, { customMetadata });
    }
  }

  async #byName(name: string): Promise<DocumentRef | undefined> {
    return (await this.#env.FILES.get(nameKey(this.#scope, this.#datasetId, name)))?.json<DocumentRef>();
  }

  async #byId(id: string): Promise<DocumentRef | undefined> {
    const key = documentKey(this.#scope, id);
    if (!key) return undefined;
    const ownId = `${this.#datasetId}.${digestOf({ id })}`;
    const own = await this.#env.FILES.head(documentKey(this.#scope, ownId) as string);
    const stored = own ?? (await this.#env.FILES.head(key));
    const document = stored ? describeDocument(ownId, stored) : undefined;
    if (document && !own) this.#borrowed.set(id, document);
    return document;
  }
}
