export { deriveKey, masterKeys } from "./master-key.ts";
export { resealSecrets } from "./rotation.ts";
export { DESTINATIONS, readSecrets, secretDeletes, secretWrites } from "./store.ts";
