import type { Dependent } from "../../core/contracts/record.ts";

/** A record and, by their kind, the ids or names of those that it refers to. */
export interface Uses {
  dependent: Dependent;
  uses: Record<string, string[]>;
}

export interface Usage {
  /** Nearest first: the suites that use a connector, then their schedules and triggers. */
  dependentsOf(kind: string, record: { id: string; name: string }): Dependent[];
}

export function usageOf(all: Uses[]): Usage {
  const direct = Map.groupBy(
    all.flatMap(({ dependent, uses }) =>
      Object.entries(uses).flatMap(([kind, keys]) => keys.map((key) => ({ used: `${kind} ${key}`, dependent }))),
    ),
    ({ used }) => used,
  );
  const usersOf = (kind: string, key: string): Dependent[] =>
    (direct.get(`${kind} ${key}`) ?? []).map(({ dependent }) => dependent);
  return {
    dependentsOf(kind, { id, name }) {
      if (kind === "project")
        return all
          .map(({ dependent }) => dependent)
          .filter((each) => !["dataset", "connector", "judge", "evaluator"].includes(each.kind));
      const found = new Set([...usersOf(kind, id), ...usersOf(kind, name)]);
      // A set's iterator also visits what is added on the way.
      for (const each of found) for (const next of usersOf(each.kind, each.id)) found.add(next);
      return [...found];
    },
  };
}
