import type { JudgeProvider, JudgeSettings } from "../../../core/contracts/judge.ts";

/** What follows the host when `base_url` gives nothing else. */
const DEFAULT_PATHS: Record<JudgeProvider, string> = {
  openai: "/v1",
  anthropic: "/v1",
  google: "/v1beta",
  azure: "/openai/v1",
  workers_ai: "/v1",
  openai_compatible: "/v1",
};

const DEFAULT_ORIGINS: Partial<Record<JudgeProvider, string>> = {
  openai: "https://api.openai.com",
  anthropic: "https://api.anthropic.com",
  google: "https://generativelanguage.googleapis.com",
};

/** The address to which a provider's own paths, such as `/chat/completions`, are added. */
export function baseUrlOf({ provider, base_url, account_id }: JudgeSettings): string {
  const workersAi = `https://api.cloudflare.com/client/v4/accounts/${account_id}/ai/v1`;
  const { origin, pathname } = new URL(base_url ?? DEFAULT_ORIGINS[provider] ?? workersAi);
  // People paste the address of the call itself as often as its base.
  const path = pathname.replace(/\/$/, "").replace(/\/(chat\/completions|messages)$/, "");
  return origin + (pathname === "/" ? DEFAULT_PATHS[provider] : path);
}

export function originOf(settings: JudgeSettings): string {
  return new URL(baseUrlOf(settings)).origin;
}

/** Where a key goes. One origin is another server behind each relay. */
export function destinationOf(settings: JudgeSettings): string {
  return settings.relay ? `${originOf(settings)} through the relay ${settings.relay}` : originOf(settings);
}

/** Azure's dated API names the deployment in the path; its `v1` API names it in the body. */
export function azureUrlOf(settings: JudgeSettings, deployment: string): string {
  const resource = baseUrlOf(settings).replace(/\/openai(\/v1|\/deployments\/[^/]+)?$/, "");
  return `${resource}/openai/${settings.api_version ? `deployments/${encodeURIComponent(deployment)}` : "v1"}`;
}
