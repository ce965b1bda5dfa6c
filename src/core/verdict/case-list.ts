import { someNames } from "./wording.ts";

const IDS_KEPT = 100;

/** Counts cases and keeps the first ids, as a verdict is stored in its run's one row. */
export class CaseList {
  readonly ids: string[] = [];
  count = 0;

  add(id: string): void {
    this.count += 1;
    if (this.ids.length < IDS_KEPT) this.ids.push(id);
  }

  get names(): string {
    return someNames(this.ids, this.count);
  }
}
