import { STOCK } from "./tools.ts";

/** The first that fits wins. */
const QUEUES: [queue: string, words: RegExp][] = [
  ["billing", /refund|charged|invoice|pay/i],
  ["returns", /return|send .{0,30}back|exchange/i],
  ["shipping", /parcel|deliver|arrive|ship/i],
];
const NUMBER_WORDS = ["a", "two", "three", "four", "five"];
const PRODUCT = new RegExp(String.raw`\b(\d+|${NUMBER_WORDS.join("|")}) (${[...STOCK.keys()].join("|")})`, "gi");

/** The regressed release sends whatever mentions a refund to returns. */
export function triage(message: string, isRegressed: boolean): string {
  if (isRegressed && /refund/i.test(message)) return "returns";
  return QUEUES.find(([, words]) => words.test(message))?.[0] ?? "other";
}

/** The regressed release takes any number in words for one. */
export function extractOrder(message: string, isRegressed: boolean): object {
  const items = Array.from(message.matchAll(PRODUCT), ([, count = "", product = ""]) => ({
    product: product.toLowerCase(),
    quantity: Number(count) || (isRegressed ? 1 : NUMBER_WORDS.indexOf(count.toLowerCase()) + 1),
  }));
  return {
    items,
    postcode: /\b\d{5}\b/.exec(message)?.[0] ?? null,
    express: /express|tomorrow/i.test(message),
    read_at: new Date().toISOString(),
  };
}
