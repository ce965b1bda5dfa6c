const TAGS_TRACKED = 10_000;
const TAGS_SHOWN = 100;
const MAX_TAG_LENGTH = 200;

interface Tagged<Figures> {
  tag: string;
  cases: number;
  figures: Figures;
}

/** Figures for each tag, bounded because a dataset may give every case a tag of its own. */
export class ByTag<Figures> {
  private readonly tags = new Map<string, Tagged<Figures>>();
  private readonly create: () => Figures;
  private dropped = false;

  constructor(create: () => Figures) {
    this.create = create;
  }

  add(tags: string[], update: (figures: Figures) => void): void {
    for (const tag of tags.length > 1 ? new Set(tags) : tags) {
      const entry = this.tags.get(tag) ?? this.track(tag);
      if (!entry) continue;
      entry.cases += 1;
      update(entry.figures);
    }
  }

  get truncated(): boolean {
    return this.dropped || this.tags.size > TAGS_SHOWN;
  }

  largest(): Tagged<Figures>[] {
    return [...this.tags.values()].sort((a, b) => b.cases - a.cases || (a.tag < b.tag ? -1 : 1)).slice(0, TAGS_SHOWN);
  }

  private track(tag: string): Tagged<Figures> | null {
    if (this.tags.size >= TAGS_TRACKED || tag.length > MAX_TAG_LENGTH) {
      this.dropped = true;
      return null;
    }
    const entry = { tag, cases: 0, figures: this.create() };
    this.tags.set(tag, entry);
    return entry;
  }
}
