export { destroyDraftings } from "./control-drafting.ts";
export { DraftingObject } from "./drafting-object.ts";
export { draftingEndpoints } from "./routes.ts";
