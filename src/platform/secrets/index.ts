export { deriveKey, masterKeys } from "./master-key.ts";
export { resealSecrets } from "./rotation.ts";
export { readSecrets, secretDeletes, secretWrites } from "./store.ts";
