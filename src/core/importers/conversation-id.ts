import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import { withInnerSecrets } from "../credentials/inner-secrets.ts";
import { wordsOf } from "../credentials/names.ts";
import { isCredential } from "../credentials/recognise.ts";
import { hasCredentialShape } from "../credentials/shapes.ts";
import { type RequestValue, requestValues, rewriteValues } from "../request/rewrite-values.ts";
import { shortened } from "../text.ts";

const FRESH_ID = "{{conversation.id}}";
const NAMES_A_CONVERSATION = /(?:^| )(?:conversation|conv|convo|thread|chat|dialog|dialogue|context) ?(?:id|uuid)$/;
const NAMES_A_SESSION = /(?:^| )session ?(?:id|uuid)$/;
export const NAMES_ANOTHER_THING =
  /\b(?:user|account|tenant|customer|org|organization|model|bot|agent|assistant|app)\b/;
const NUMBERED = /"((?:conversation|thread|chat|dialog|session)_?id)"\s*:\s*[1-9]/i;
const COLLECTION = /^(?:conversation|thread|chat|session)s?$/i;
/** A shorter id, such as `1`, equals other values by chance. */
const SHORTEST_DISTINCT = 6;

/** Sent again, a captured conversation's id would have every case continue that conversation, and see the others. */
export function withFreshConversation(
  captured: ConnectorDefinitionInput,
  warnings: string[],
): ConnectorDefinitionInput {
  const values = requestValues(captured);
  const named = values.filter(conversationIdTest(captured, values));
  const ids = new Set(named.map(({ text }) => text));
  const distinct = [...ids].filter(({ length }) => length >= SHORTEST_DISTINCT).slice(0, 10);
  for (const { path } of named) {
    const otherwise = "If your system issues these ids itself, write {{previous.PATH}} there.";
    warnings.push(`The id in ${shortened(path)} became ${FRESH_ID}, which is new for each result. ${otherwise}`);
  }
  if (values.some((value) => isInCollection(value) && /^[^{]*\d/.test(value.text) && !ids.has(value.text))) {
    warnings.push(`The URL names one conversation, which every case would continue. Write ${FRESH_ID} for its id.`);
  }
  const [, numbered] = NUMBERED.exec(captured.body ?? "") ?? [];
  if (numbered) {
    warnings.push(
      `${numbered} is a number, so every case would continue that conversation. Write "${FRESH_ID}" there, or fill it from a column.`,
    );
  }
  return rewriteValues(captured, (value) => {
    const name = nameOf(value);
    const isNamed = NAMES_A_CONVERSATION.test(name) || NAMES_A_SESSION.test(name) || isInCollection(value);
    if (isNamed && ids.has(value.text)) return FRESH_ID;
    if (NAMES_ANOTHER_THING.test(name) || /auth|token|key/.test(name)) return value.text;
    return distinct.reduce((text, id) => replaceWhole(text, id), value.text);
  });
}

/** A session's id is a conversation's only in a body, and only if it does not also sign the request in. */
function conversationIdTest(
  { headers = [] }: ConnectorDefinitionInput,
  values: RequestValue[],
): (value: RequestValue) => boolean {
  const credentials = new Set(
    headers
      .map(({ name, value, secret }) => ({ name, value: String(value), secret }))
      .filter((header) => header.secret || isCredential({ where: "header", ...header }))
      .flatMap(({ value }) => withInnerSecrets(value)),
  );
  // Vercel's AI SDK calls a chat's id just `id`.
  const isVercelChat = values.some(
    ({ path, text }) => (path === "trigger" && text === "submit-message") || path === "messages[0].parts[0].type",
  );
  return (value) => {
    const { where, path, text } = value;
    if (!/^[\w.:@|=+/-]{1,200}$/.test(text) || hasCredentialShape(text)) return false;
    const name = nameOf(value);
    if (NAMES_A_CONVERSATION.test(name) || (isVercelChat && path === "id")) return true;
    return (where === "body" || where === "form") && NAMES_A_SESSION.test(name) && !credentials.has(text);
  };
}

function nameOf({ key, parent = "" }: RequestValue): string {
  return wordsOf(key === "id" ? `${parent} id` : key).join(" ");
}

function isInCollection({ where, parent = "" }: RequestValue): boolean {
  return where === "path" && COLLECTION.test(parent);
}

function replaceWhole(text: string, id: string): string {
  return text.replaceAll(id, (_, at: number) =>
    /[A-Za-z\d]/.test(text.charAt(at - 1) + text.charAt(at + id.length)) ? id : FRESH_ID,
  );
}
