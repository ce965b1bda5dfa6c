import type { Run } from "../../core/contracts/run.ts";
import { runSuite } from "../api/runs.ts";
import { approve, runAgain } from "../api/verdicts.ts";
import { scriptedEndpoint } from "../mocks/scripted-endpoint.ts";
import type { Tenant } from "../server/server.ts";

/** Each means something to one of the formats that a report is written in. */
export const AWKWARD_TEXTS = [
  '</dd></details><b>bold</b><script>document.title = "ran"</script>',
  "=1+2",
  '-5; "quoted", and\ta tab',
  "```\n# A heading\n````\n[a link](page) | @someone",
  "]]> &amp; <![CDATA[ & -->",
  "Grüße 語 🙂\r\nsecond line",
  "\u001b[31mred\u0000",
];

/** An approved run, and one in which every case broke. The texts are its answers, and in its ids, tags and labels. */
export async function runAwkwardTexts(tenant: Tenant): Promise<{ base: Run; candidate: Run }> {
  const bot = await scriptedEndpoint();
  const names = AWKWARD_TEXTS.map((text) => text.replace(/\p{Cc}/gu, " ").trim());
  const cases = names.map((name) => ({ id: name, input: name, tags: [name] }));
  const base = await runSuite(tenant, { name: "<b>Support</b> & *sales*", cases, connector: bot.connector });
  await approve(tenant, base);
  bot.script(Object.fromEntries(names.map((name, index) => [name, AWKWARD_TEXTS.slice(index, index + 1)])));
  return { base, candidate: await runAgain(tenant, base, { labels: { branch: "<i>@someone</i>" } }) };
}
