export const NOT_ASCII = /[^\0-\x7f]/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** All but what NFKC would change the meaning of: it makes x2 of x², 12 of ①② and TM of ™. */
const COMPATIBLE = /[^\p{No}ªºʰ-˿ᴬ-ᶿ⁰-₟™℠㍸㍹㎟-㎨]+/gu;
const FRACTION = /(\d?)([¼-¾⅐-⅞])/g;

/** One spelling for each quotation mark, dash, space, ligature and width, and no invisible characters. */
export function plainTypography(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text
    .replace(INVISIBLE, "")
    .replace(/[‘’‚‛‹›ʼʻʹ′´]/g, "'")
    .replace(/«\s?|\s?»|[“”„‟″〝〞]/g, '"')
    .replace(FRACTION, (_, whole: string, part: string) => `${whole && `${whole} `}${part.normalize("NFKC")}`)
    .replace(COMPATIBLE, (run) => run.normalize("NFKC"))
    .replace(/(?![〜〰゠])[\p{Pd}−⁃]/gu, "-")
    .replace(/[⁄∕]/g, "/")
    .replace(/[\u0085\u2028\u2029]/g, "\n");
}

/** Scripts that put no space around a word, so that a letter beside a mark says nothing about the mark. */
export const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
