/** Percent-encodes all but placeholders and `${NAME}`, which must still be recognised afterwards. */
export function encodeValue(text: string): string {
  const pieces = text
    .toWellFormed()
    .split(/(\{\{(?:[\w.[\]-]{1,200}|(?:login|open|previous)[.[][^{}]{1,300})\}\}|\$\{\w{1,200}\})/);
  return pieces.map((piece, index) => (index % 2 === 1 ? piece : encodeURIComponent(piece))).join("");
}

export function decodeValue(text: string): string {
  return new URLSearchParams(`v=${text.replaceAll("&", "%26")}`).get("v") ?? "";
}

export function encodePairs(pairs: { name: string; value: string }[]): string {
  return pairs.map(({ name, value }) => `${encodeValue(name)}=${encodeValue(value)}`).join("&");
}
