import type { Message } from "../contracts/answer.ts";
import type { Case } from "../contracts/case.ts";
import type { JsonObject } from "../json.ts";

/** A simulated user's conversation as a dataset's row, whose `turns` are sent as they stand. */
export function fixedCaseOf(item: Case, transcript: Message[]): JsonObject {
  const { id: _id, content_hash: _hash, input: _goal, simulated_user: _user, variables, files, ...columns } = item;
  const turns = transcript.filter(({ role }) => role === "user").map(({ content }) => content);
  const tags = [...new Set([...(item.tags ?? []), "model-written"])];
  return { turns, ...columns, tags, ...variables, ...files } as JsonObject;
}
