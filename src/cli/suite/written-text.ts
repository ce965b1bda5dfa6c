import { type Document, isPair, visit } from "yaml";
import { losesDigits } from "../../core/exact-json.ts";

/** By their keys, without the positions in lists. */
const TEXT_PLACES = [
  /^(dataset\.cases\.)?(id|expected(_output)?(\.answer)?)$/i,
  /(^|\.)config\.values$/,
  /^connector\.(headers|query|form\.text)\.value$/,
];

/** YAML reads `3.50` as 3.5, `00731` as 731 and `True` as true. Where that would change a text, it stays as written. */
export function keepWrittenText(document: Document): void {
  visit(document, {
    Scalar(_, scalar, ancestors) {
      const { value, source = "" } = scalar;
      if (!["number", "boolean"].includes(typeof value) || String(value) === source) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      const isCode = (/^\+?0\d/.test(source) || losesDigits(source)) && !keys.includes("schema");
      if (isCode || TEXT_PLACES.some((place) => place.test(keys.join(".")))) scalar.value = source;
    },
  });
}
