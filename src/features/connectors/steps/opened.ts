import type { Captured } from "../../../core/contracts/connector-test.ts";
import { AppError, invalid } from "../../../core/errors.ts";
import type { StepValues } from "../../../core/request/values.ts";
import { sealText, unsealText } from "../../../platform/secrets/index.ts";
import type { ConnectorCall } from "../calling/call.ts";
import type { ConnectorContext } from "../calling/context.ts";

/** What `open` gave one conversation. */
export type Opened = Pick<StepValues, "open" | "cookies">;

/** No path is written so. */
const KEY = "{{open}}";

/** It travels with what the turns captured, which runs store and the Playground is sent. It may hold tokens. */
export async function sealOpened({ env, scope }: ConnectorContext, opened: Opened): Promise<Captured> {
  return { [KEY]: await sealText(env, scope, "open", JSON.stringify(opened)) };
}

export function sealedIn({ conversation }: ConnectorCall): Captured {
  return { [KEY]: conversation.previous?.[KEY] ?? "" };
}

export async function unsealOpened({ env, scope }: ConnectorContext, sealed: Captured): Promise<Opened> {
  try {
    return JSON.parse(await unsealText(env, scope, "open", sealed[KEY] ?? ""));
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw invalid("conversation_lost", "What opened this conversation can no longer be read. Start a new one.");
  }
}

export function withOpened(signedIn: StepValues, { open, cookies }: Opened): StepValues {
  const kept = signedIn.cookies.filter(
    ({ name, host }) => !cookies.some((own) => own.name === name && own.host === host),
  );
  return { login: signedIn.login, open, cookies: [...kept, ...cookies] };
}
