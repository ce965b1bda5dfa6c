import type { Message } from "../../core/contracts/answer.ts";
import type { PlaygroundCall, PlaygroundReply } from "../../core/contracts/connector-test.ts";
import { invalid } from "../../core/errors.ts";
import { asText } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Env } from "../../platform/env.ts";
import type { Scope } from "../../platform/scope.ts";
import { compileConnector } from "./compile-connector.ts";
import { freezeConnector } from "./freeze-connector.ts";
import { newConversation, runTrial } from "./trial.ts";

/** Nothing is stored: the client sends back the conversation of the last reply. A failed turn leaves it as it was. */
export async function callPlayground(
  env: Env,
  scope: Scope,
  nameOrId: string,
  call: PlaygroundCall,
): Promise<PlaygroundReply> {
  const { conversation = newConversation(), ...sample } = call;
  const frozen = await freezeConnector(env, scope, nameOrId);
  if (conversation.messages.length >= 2 * LIMITS.turns) {
    throw invalid("too_many_turns", `A conversation has at most ${LIMITS.turns} turns. Start a new one.`);
  }
  const sessions = await compileConnector(env, scope, frozen, { trial: true });
  const { result, captured } = await runTrial(env, scope, frozen.definition, sessions, sample, conversation);
  if (!result.answer) return { ...result, conversation };
  const turn: Message[] = [
    { role: "user", content: asText(sample.input) },
    { role: "assistant", content: result.answer.actual_output },
  ];
  return {
    ...result,
    conversation: { id: conversation.id, messages: [...conversation.messages, ...turn], previous: captured },
  };
}
