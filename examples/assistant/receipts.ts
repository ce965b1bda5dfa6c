/** A line such as `2 x Inner tube   7.50`, where the price is for one. */
const RECEIPT_LINE = /^(\d{1,4}) x (\S.{0,80}?) {2,}(\d{1,6}\.\d\d)\s*$/gm;

/** Answers what one item cost, if the question names it, and otherwise what all the receipts come to. */
export function answerFromReceipts(question: string, receipts: string[]): string {
  const lines = receipts
    .flatMap((receipt) => [...receipt.matchAll(RECEIPT_LINE)])
    .map(([, count, item = "", price]) => ({ item: item.toLowerCase(), cost: Number(count) * Number(price) }));
  if (lines.length === 0) return "I could not read a receipt in what you sent.";
  const named = lines.filter(({ item }) => question.toLowerCase().includes(item));
  const total = (named.length > 0 ? named : lines).reduce((sum, { cost }) => sum + cost, 0);
  return `You paid ${total.toFixed(2)} euros ${named[0] ? `for: ${named[0].item}` : "in all"}.`;
}
