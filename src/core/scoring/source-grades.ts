import type { Case } from "../contracts/case.ts";

export function plainSourceId(id: string): string {
  return id.trim().normalize("NFC");
}

/** The relevant sources. One that is only listed has the grade 1. */
export function gradesOf(expected: NonNullable<Case["expected_sources"]>): Map<string, number> {
  const graded = Array.isArray(expected) ? expected.map((id) => [id, 1] as const) : Object.entries(expected);
  return new Map(graded.filter(([, grade]) => grade > 0).map(([id, grade]) => [plainSourceId(id), grade]));
}
