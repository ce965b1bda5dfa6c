import type { AgentCard } from "@a2a-js/sdk";
import { invalid } from "../../../../core/errors.ts";
import { isJsonObject, parseJson } from "../../../../core/json.ts";
import type { SdkCalls } from "../../calling/sdk-calls.ts";

export const LEGACY = { legacyCompat: { enabled: true } };

/** The second is where agents before A2A 0.3 have it. */
const CARD_PATHS = [".well-known/agent-card.json", ".well-known/agent.json"];
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;
const ABSENT = [400, 404, 405, 406, 410, 415, 422, 426];

export interface FoundCard {
  card: AgentCard;
  /** False for the card at the root of a host whose address has a path, unless that card names the address. */
  isForAddress: boolean;
}

/** The connector's address is that of the card, of the agent, or of the folder that both are in. */
export async function findCard(calls: SdkCalls): Promise<FoundCard> {
  const { url } = calls.written;
  const folder = `${url.origin}${url.pathname.replace(/\/?$/, "/")}`;
  const under = (base: string): string[] => CARD_PATHS.map((path) => base + path);
  const own = url.pathname.endsWith(".json") ? [url.href] : under(folder);
  for (const place of new Set([...own, ...under(`${url.origin}/`)])) {
    const response = await calls.fetch(place, { headers: { Accept: "application/json", "A2A-Version": "1.0" } });
    if (response.status >= 400 && !ABSENT.includes(response.status)) throw new Error("The card was refused.");
    const written = parseJson(await response.text());
    if (!response.ok || !isJsonObject(written) || !(written.supportedInterfaces || written.url)) continue;

    const { DefaultAgentCardResolver } = await import("@a2a-js/sdk/client");
    // Cards in use leave out lists that the SDK insists on.
    const filled = { capabilities: {}, skills: [], defaultInputModes: [], defaultOutputModes: [], ...written };
    const card = new DefaultAgentCardResolver(LEGACY).normalizeAgentCard(filled);
    const supportedInterfaces = card.supportedInterfaces.map((each) => ({
      ...each,
      url: reachable(each.url, new URL(place)),
    }));
    const isNamed = supportedInterfaces.some((each) => each.url.replace(/\/?$/, "/") === folder);
    return { card: { ...card, supportedInterfaces }, isForAddress: own.includes(place) || isNamed };
  }
  throw invalid(
    "agent_card_missing",
    `There is no A2A agent card at ${own[0]}. Give the address of the agent or of its card.`,
  );
}

/** An agent behind a proxy or in a container often names itself by the address that it listens on. */
function reachable(named: string, card: URL): string {
  const url = new URL(named, card);
  const isMisnamed = LOCAL_HOST.test(url.hostname) && (!LOCAL_HOST.test(card.hostname) || url.port === card.port);
  return isMisnamed ? card.origin + url.pathname + url.search : url.href;
}
