export { deriveKey, masterKeys } from "./master-key.ts";
export { resealSecrets } from "./rotation.ts";
export { sealText, unsealText } from "./sealed-text.ts";
export { DESTINATIONS, type Protected, readSecrets, secretDeletes, secretDeletesUnder, secretWrites } from "./store.ts";
