import { canonicalJson, isJsonObject } from "../json.ts";
import type { Subject } from "../scoring/index.ts";
import { refusalIn } from "../scoring/text/refusal-phrases.ts";
import { shortened } from "../text.ts";

/**
 * What a baseline keeps of a reply, so that a later run can tell what changed even from a file: a kind, a colon and a
 * name. Texts are kept only as hashes. Baselines store these, so their spelling can never change.
 */
export type Trait = string;

const MOST_OF_A_KIND = 50;
const NAME_LENGTH = 120;

export function traitsOf(answer: Subject["answer"]): Trait[] {
  const { retrieval_context, source_ids, tool_calls, model, system_prompt, cut_off } = answer;
  const some = (traits: Trait[] = []): Trait[] => traits.slice(0, MOST_OF_A_KIND);
  const name = (text: string): string => shortened(text, NAME_LENGTH);
  const calls = (tool_calls ?? []).flatMap(({ name: tool, arguments: given = {} }) =>
    Object.entries(isJsonObject(given) ? given : { "": given }).map(
      ([key, value]) => `argument:${JSON.stringify([name(tool), name(key)])}=${hashOf(canonicalJson(value))}`,
    ),
  );
  const traits = [
    ...some(retrieval_context?.map(passageTrait)),
    ...some(source_ids?.map((id) => `source:${name(id)}`)),
    ...some(tool_calls?.map((call) => `tool:${name(call.name)}`)),
    ...some(calls),
    model && `model:${name(model)}`,
    system_prompt && `prompt:${hashOf(system_prompt)}`,
    (answer.refusal || refusalIn(answer.actual_output) !== null) && "refusal:",
    cut_off && "cut_off:",
  ];
  return [...new Set(traits.filter((trait) => typeof trait === "string" && trait !== ""))] as Trait[];
}

export function passageTrait(passage: string): Trait {
  return `passage:${hashOf(passage.trim())}`;
}

export function splitTrait(trait: Trait): [kind: string, name: string] {
  const colon = trait.indexOf(":");
  return [trait.slice(0, colon), trait.slice(colon + 1)];
}

/** FNV-1a. A hash is compared with a few others only, and SHA-256 in script would slow an approval several times. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
