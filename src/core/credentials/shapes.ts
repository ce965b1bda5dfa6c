/** Keys that their issuers mark, so that they can be recognised. */
const ISSUED_KEYS = [
  String.raw`eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*(?:\.[\w-]+){0,2}`,
  String.raw`(?:sk|gsk|xai|pplx|nvapi|r8|hf|lsv2|pcsk|tvly|glpat|whsec|plt|plk)[-_](?=[a-z_-]{0,200}[A-Z\d])[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{10,}`,
  String.raw`(?:gh[pousr]|github_pat)_\w{20,}`,
  String.raw`xox[abeprs]-[\w-]{10,}`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w.-]{20,}`,
  String.raw`A[KS]IA[A-Z\d]{16}`,
  String.raw`app-[A-Za-z\d]{24}`,
  String.raw`(?<=bot\d{5,15}:)[\w-]{30,}`,
];
export const ISSUED_KEY = new RegExp(String.raw`(?<![\w-])(?:${ISSUED_KEYS.join("|")})(?![\w-])`, "g");

const WHOLE_ISSUED_KEY = new RegExp(`^${ISSUED_KEY.source}$`);
const WITH_SCHEME =
  /^(?:Token +(?=\S*\d)[\w.~+/=-]{12,}|Bearer +(?![A-Za-z][a-z]*\.?$)[\w.~+/=-]{6,}|Basic +(?![A-Za-z][a-z]*$)(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2,3}={1,2})?)$/;
const PRIVATE_KEY = /^\s*-----BEGIN [A-Z ]*PRIVATE KEY-----/;
/** In random letters and digits, six neighbours in ten are of different kinds; in names such as a model's, three. */
const LEAST_CHANGES = 0.42;

/** Whether a value is a credential under any name. */
export function hasCredentialShape(value: string): boolean {
  return WHOLE_ISSUED_KEY.test(value) || WITH_SCHEME.test(value) || PRIVATE_KEY.test(value);
}

/** Long, and a jumble of capitals, small letters and digits. Ids look the same, so the name has a say too. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/-]{32,200}={0,2}$/.test(value) || !(/[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value)))
    return false;
  const runs = value.match(/[a-z]+|[A-Z]+|\d+/g) ?? [];
  return runs.length / value.length >= LEAST_CHANGES;
}

/** Such as `production` or `English`. */
export function isPlainWord(value: string): boolean {
  return /^\p{Lu}?\p{Ll}{1,15}$/u.test(value);
}
