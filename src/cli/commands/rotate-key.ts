import type { Client } from "../../client/client.ts";
import { counted } from "../../core/text.ts";
import { startHost } from "../../host/host.ts";
import { generateMasterKey, requireMasterKey, writeMasterKey } from "../../host/master-key.ts";
import { requireStore } from "../../host/migrate.ts";
import { lockStore } from "../../host/store-lock.ts";
import { patientClient } from "../connection/patient-client.ts";
import { standingServer } from "../connection/server.ts";
import { withOperator } from "../connection/session.ts";
import type { GlobalOptions } from "../options.ts";
import { print, warn } from "../terminal.ts";

export async function rotateKey(options: GlobalOptions): Promise<void> {
  // Where the key is not in the store's own file, the operator has already put the new one in front.
  if (options.url || process.env.PLUMBLINE_MASTER_KEY) {
    await withOperator(options, {}, resealAll);
    return print("The older keys can now be removed from the setting.");
  }
  requireStore(options.data);
  const older = requireMasterKey(options.data);
  const lock = lockStore(options.data);
  const key = generateMasterKey();
  // Both stay on file until every secret is sealed again, so an interruption loses none.
  writeMasterKey(options.data, `${key},${older}`);
  const host = await startHost(lock, { embedded: true, onLog() {} });
  try {
    await resealAll(patientClient(standingServer(host.url), host.operatorToken));
    writeMasterKey(options.data, key);
    print(`The store ${options.data} has a new master key. Earlier backups still need the old one.`);
  } finally {
    await host.stop();
  }
}

async function resealAll(operator: Client): Promise<void> {
  for (let total = 0; ; ) {
    const { resealed, remaining, unreadable } = await operator.post("/operator/key-rotations", {});
    total += resealed;
    if (remaining > 0) continue;
    if (unreadable > 0) warn(`${counted(unreadable, "secret")} under a lost key must be typed again.`);
    return print(`Encrypted ${counted(total, "secret")} with the new key.`);
  }
}
