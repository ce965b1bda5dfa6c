const GENERATED_ID = /^c-[0-9a-f]{12}(-\d+)?$/;

export function hasGeneratedId(id: string): boolean {
  return GENERATED_ID.test(id);
}
