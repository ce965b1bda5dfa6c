import type { JudgeProvider } from "../../../core/contracts/judge.ts";
import type { Provider } from "./provider.ts";

/** Loaded on first use, so that a server which asks no judge does not pay for them at start-up. */
export async function loadProvider(name: JudgeProvider): Promise<Provider> {
  if (name === "anthropic") return (await import("./anthropic.ts")).anthropic;
  if (name === "google") return (await import("./google.ts")).google;
  return (await import("./chat-completions.ts")).chatCompletions;
}
