import { credentialsInText } from "../../../core/credentials/find-in-text.ts";
import { kindOfName, wordsOf } from "../../../core/credentials/names.ts";
import { isCredential } from "../../../core/credentials/recognise.ts";
import { createScrubber, SECRET_MASK } from "../../../core/credentials/scrub.ts";
import { hasCredentialShape } from "../../../core/credentials/shapes.ts";
import { isFields, textOf, tryParseExact, type Value } from "../../../core/exact-json.ts";
import type { StepPhase } from "../../../core/request/steps.ts";
import type { StepValues } from "../../../core/request/values.ts";
import type { Reply } from "../../../platform/outbound/receive.ts";

const WITHHELD = "What a login returns is a secret, so this reply is not kept.";
const PLAIN_HEADER = /^(?:content-type|content-length|date)$/;

/** All that is used of a login is a secret. What opens a conversation is mostly its id, which is not. */
export function secretsIn({ login, open, cookies }: StepValues): string[] {
  const textIn = (json: string): string => textOf(tryParseExact(json) ?? "");
  return [
    ...Object.values(login).map(textIn),
    ...Object.entries(open).flatMap(([path, json]) => tokensIn(path, textIn(json))),
    ...(cookies.length > 0 ? [cookies.map(({ name, value }) => `${name}=${value}`).join("; ")] : []),
  ];
}

/** Of a login's reply, only its shape is shown, which is enough to write a path. A refusal is shown as it is. */
export function shownReply(phase: StepPhase, reply: Reply): Reply {
  if (reply.status >= 400) return reply;
  const isHidden = (name: string, value: string): boolean =>
    phase === "login" ? !PLAIN_HEADER.test(name) : isCredential({ where: "header", name, value });
  const headers = new Headers(
    [...reply.headers].map(([name, value]): [string, string] => [name, isHidden(name, value) ? SECRET_MASK : value]),
  );
  if (phase !== "login") return { ...reply, headers, body: createScrubber(tokensIn("", reply.body)).text(reply.body) };
  const root = tryParseExact(reply.body);
  return { ...reply, headers, body: root === undefined ? reply.body && WITHHELD : JSON.stringify(shapeOf(root)) };
}

function tokensIn(name: string, value: string): string[] {
  const isToken = (field: { name: string; value: string }): boolean =>
    hasCredentialShape(field.value) ||
    kindOfName(field.name) === "credential" ||
    (isCredential({ where: "body", ...field }) && !/^(?:id|session)$/.test(wordsOf(field.name).at(-1) ?? "id"));
  return [{ name, value }, ...credentialsInText(value)].filter(isToken).map((field) => field.value);
}

function shapeOf(value: Value): Value {
  if (Array.isArray(value)) return value.map(shapeOf);
  if (isFields(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shapeOf(item)]));
  return value === null || typeof value === "boolean" ? value : SECRET_MASK;
}
