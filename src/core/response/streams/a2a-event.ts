import { type Fields, fieldOf, isFields, textOf, type Value } from "../../exact-json.ts";
import { joinTexts } from "../join-texts.ts";

const KINDS: Record<string, string> = {
  task: "task",
  message: "message",
  statusUpdate: "status-update",
  artifactUpdate: "artifact-update",
};

/**
 * A2A 0.3 names a payload in its `kind`, and 1.0 by the field that holds it; JSON-RPC puts either under `result`.
 * This gives all of them one shape, with states in the words of 0.3 and each list of parts as its text.
 */
export function a2aEvent(data: Value): Fields {
  const result = fieldOf(data, "result") ?? data;
  const holder = Object.keys(KINDS).find((name) => isFields(fieldOf(result, name)));
  const payload = holder ? fieldOf(result, holder) : result;
  const field = (name: string): Value => fieldOf(payload, name) ?? null;
  const kind = holder ? KINDS[holder] : (field("kind") ?? (field("parts") ? "message" : "task"));
  const written = fieldOf(field("status"), "state");
  const state =
    typeof written === "string" ? written.replace("TASK_STATE_", "").replaceAll("_", "-").toLowerCase() : null;
  const said = kind === "message" ? payload : fieldOf(field("status"), "message");
  const history = field("history");
  const artifacts = [field("artifacts"), field("artifact")].flat().filter(isFields);
  return {
    kind: kind ?? null,
    error: fieldOf(data, "error") ?? null,
    task: field(kind === "task" ? "id" : "taskId"),
    context: field("contextId"),
    state,
    outcome: `The task's state is ${state}. ${agentText(said) ?? ""}`.trim(),
    said: agentText(said),
    saidLast: agentText(Array.isArray(history) ? history.at(-1) : undefined),
    artifact: fieldOf(artifacts[0], "artifactId") ?? null,
    data:
      [...artifacts, said]
        .flatMap((holder) => [fieldOf(holder, "parts") ?? []].flat())
        .flatMap((part) => fieldOf(part, "data") ?? [])
        .at(-1) ?? null,
    append: field("append"),
    made: artifacts.length > 0 ? artifacts.map(textOfParts).filter(Boolean).join("\n") : null,
  };
}

export function isWorking({ state }: Fields): boolean {
  return state === "submitted" || state === "working";
}

function agentText(message: Value | undefined): string | null {
  return isFields(message) && !/user$/i.test(textOf(message.role ?? "")) ? textOfParts(message) : null;
}

/** Structured data counts, as its JSON, where there is no text. */
function textOfParts(holder: Fields): string {
  // Google's ADK sends a model's thoughts as parts like any other.
  const isThought = (part: Value): boolean => fieldOf(fieldOf(part, "metadata"), "adk_thought") === true;
  const parts = [holder.parts ?? holder.content ?? []].flat().filter((part) => !isThought(part));
  const all = (name: string): string[] => parts.flatMap((part) => fieldOf(part, name) ?? []).map(textOf);
  const texts = all("text");
  return texts.length > 0
    ? joinTexts(texts)
    : parts
        .map((part) => textOf(fieldOf(part, "data") ?? ""))
        .filter(Boolean)
        .join("\n");
}
