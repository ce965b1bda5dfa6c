import type { CaseOutcome } from "../../contracts/verdict.ts";
import { caseName, listOf } from "../wording.ts";

const IDS_KEPT = 100;

/** Counts cases and keeps the first, as a verdict is stored in its run's one row. */
export class CaseList {
  readonly ids: string[] = [];
  count = 0;
  private readonly named: string[] = [];
  private last: string | null = null;

  /** A case's checks are added one after another, and it counts once. */
  add(item: Pick<CaseOutcome, "case_id" | "input">, detail = ""): void {
    const isRepeat = item.case_id === this.last;
    this.last = item.case_id;
    if (!isRepeat) this.count += 1;
    if (this.count > IDS_KEPT) return;
    if (!isRepeat) this.ids.push(item.case_id);
    const name = isRepeat ? `${this.named.pop()}${detail && " and"}` : caseName(item);
    this.named.push(detail ? `${name} ${detail}` : name);
  }

  get names(): string {
    return listOf(this.named, this.count);
  }
}
