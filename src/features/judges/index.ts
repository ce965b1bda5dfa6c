export { clearJudgeCache } from "./cache.ts";
export { JudgeCacheObject } from "./cache-object.ts";
export { freezeJudge } from "./freeze-judge.ts";
export { copyInlineJudge, inlineJudgeDelete, prepareInlineJudge } from "./inline-judge.ts";
export { type OpenJudge, openJudge, openUnsavedJudge } from "./open-judge.ts";
export { protectFrozenJudge, protectSavedJudge, protectStoredJudge } from "./protect-stored.ts";
export { judgesEndpoints } from "./routes.ts";
