/**
 * What a name says of its value: that it is a credential, that it may be, that it is one only if it looks generated
 * (a `key` or a `code` is as often a label), that it is something else, or nothing.
 */
export type NameKind = "credential" | "likely" | "ambiguous" | "other" | "unknown";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

const KEY_PURPOSE =
  "api|access|secret|private|auth|subscription|license|licence|app|application|client|master|admin|functions?|signing|encryption|service|consumer|session|security|developer|sess|hapi";
const CREDENTIAL = anyOf(`
  [a-z]*(?:token|secret|passwor[dt]|passwd|passphrase|pwd) x?(?:${KEY_PURPOSE})keys? pw pword passcode authcode jwt bearer csrf xsrf hmac
  credentials? creds authori[sz]ation authentication o?auth cookies? t?otp assertion`);
const LIKELY = anyOf(
  "[a-z]*sess(?:ion)?(?:id)? sid sig signature pass pin pat secrets passwords tkn sas bypass senha wachtwoord",
);
const AMBIGUOUS = anyOf("keys? [a-z]{4,}key tok tokens code ticket");
const KEY_PURPOSES = anyOf(KEY_PURPOSE);
const CODE_PURPOSES = anyOf(
  "access auth oauth authorization security verification secret pass pin invite t?otp mfa recovery",
);

/** Before `token` or `key`, these make it a term of language models, paging or storage. */
const OTHER_PURPOSES = anyOf(`
  max min num total input output prompt completion stop start end eos bos pad unk sep mask special per first last
  next prev previous page paging pagination continuation cursor sync resume cancellation progress
  idempotency idempotence websocket cache partition sort range hash primary foreign row shard routing object file s3
  group dedup deduplication memory history messages? context text content metadata lookup search filter translation
  project issue public publishable`);

/** At the end of a name, these say that its value is about something, and is not the thing. */
const ATTRIBUTES = anyOf(`
  ids? uuid guid name names type kind mode method scheme format version algorithm alg provider region scopes? role
  count limit length size budget usage cost index timeout ttl expiry expires expiration in at time timestamp date
  url uri endpoint path file field header prefix hint label title description policy enabled required status state
  user username email model deployment cursor etag sha checksum digest commit nonce trace traceparent`);

/** These add nothing, as in `token_value` and `api_key_2`. */
const FILLERS = anyOf(String.raw`value val string str text raw base b v\d+ \d+ prod production dev staging test live`);

/** `openaiAPIKey2` gives openai, api, key, 2. */
export function wordsOf(name: string): string[] {
  const words = name.slice(-200).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

export function kindOfName(name: string): NameKind {
  const words = wordsOf(name);
  while (words.length > 1 && (FILLERS.test(words.at(-1) ?? "") || words.at(-1) === "v")) words.pop();
  const kinds = words.map((word, index) => kindOfWord(word, words[index - 1]));
  const [last = "", before] = words.toReversed();
  // The id of a session is what lets its holder in.
  if (last === "id" && /^sess(?:ion)?$/.test(before ?? "")) return "likely";
  const kind = kinds.at(-1) ?? "unknown";
  if (kind !== "unknown") return kind;
  if (ATTRIBUTES.test(last)) return "other";
  // As in `api_key_openai`, but also `secret_santa`.
  if (kinds.includes("credential")) return "likely";
  return kinds.includes("likely") ? "ambiguous" : "unknown";
}

function kindOfWord(word: string, before: string | undefined): NameKind {
  const isQualified = before !== undefined && before !== "x";
  if (/^(?:key|token)s?$/.test(word) && OTHER_PURPOSES.test(before ?? "")) return "other";
  if (/^(?:next|page|nextpage|continuation|max|eos|stop)token$/.test(word)) return "other";
  if (/^keys?$/.test(word) && isQualified) return KEY_PURPOSES.test(before) ? "credential" : "likely";
  if (word === "code" && isQualified) return CODE_PURPOSES.test(before) ? "credential" : "other";
  if (word === "tokens" && CODE_PURPOSES.test(before ?? "")) return "credential";
  if (CREDENTIAL.test(word)) return "credential";
  if (LIKELY.test(word)) return "likely";
  return AMBIGUOUS.test(word) ? "ambiguous" : "unknown";
}
