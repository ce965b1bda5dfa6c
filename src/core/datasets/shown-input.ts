import type { Case } from "../contracts/case.ts";
import { asText } from "../json.ts";

/** What a list shows of a case. One that asks nothing but its documents goes by their names. */
export function shownInput({ input, files = {} }: Pick<Case, "input" | "files">): string {
  const names = Object.values(files).flatMap((documents) => documents.map(({ name }) => name));
  return (input ?? "") === "" && names.length > 0 ? names.join(", ") : asText(input);
}
