import { AppError, conflict, invalid } from "../../../core/errors.ts";
import { canonicalJson } from "../../../core/json.ts";
import { database } from "../../db/database.ts";
import { seal, unseal } from "../../secrets/cipher.ts";
import { masterKeys } from "../../secrets/master-key.ts";
import { placeOfReply } from "../../secrets/rotation.ts";
import { hashToken } from "../../secrets/tokens.ts";
import type { AnyCall, Endpoint } from "../endpoint.ts";
import { claim } from "./claim.ts";
import { deleteClaim, storeReply } from "./queries.ts";
import { IDEMPOTENCY_KEY_LENGTH, isRepeatable } from "./record-routes.ts";

const KEPT_MS = 24 * 3_600_000;

/** A request that is sent again with its `Idempotency-Key` does nothing, and gets the first one's reply. */
export function safeToRepeat({ contract, handle }: Endpoint): Endpoint {
  async function handleOnce(call: AnyCall): Promise<unknown> {
    const { env, request, scope, actor, params, query, body } = call;
    const given = request.headers.get("idempotency-key");
    if (!given) return handle(call);
    if (given.length > IDEMPOTENCY_KEY_LENGTH) {
      throw invalid("invalid_input", `An Idempotency-Key has at most ${IDEMPOTENCY_KEY_LENGTH} characters.`);
    }
    const db = database(env);
    const key = hashToken(JSON.stringify([scope, actor?.id, contract.path, params, given]));
    // A file is read as a stream, so only its length is known here.
    const asked = hashToken(canonicalJson([query, body ?? request.headers.get("content-length")]));
    const place = placeOfReply(key);

    const earlier = await claim(db, scope, key, KEPT_MS);
    if (earlier) {
      const first = JSON.parse(await unseal(masterKeys(env), { ...place, ...earlier }).catch(replyLost));
      if (first.asked === asked) return first.reply;
      throw conflict("idempotency_key_reused", "This Idempotency-Key was used for another request. Use a new one.");
    }
    const reply = await handle(call).catch(async (error) => {
      // A refusal made nothing. After any other fault that is unknown, so the key stays taken.
      if (error instanceof AppError) await deleteClaim(db, key);
      throw error;
    });
    await storeReply(db, key, await seal(masterKeys(env)[0], place, JSON.stringify({ asked, reply })));
    return reply;
  }
  return { contract, handle: isRepeatable(contract) ? handleOnce : handle };
}

function replyLost(): never {
  throw conflict("reply_lost", "A request with this Idempotency-Key took effect, but its reply can no longer be read.");
}
