export { destroyTraces, expireTraces } from "./delete-traces.ts";
export { shardsOf } from "./reach-shards.ts";
export { findTrace, readTrace, storedAmong } from "./read-traces.ts";
export { tracesEndpoints } from "./routes.ts";
export { TraceCatalogObject } from "./storage/catalog-object.ts";
export type { ArrivalQuery } from "./storage/scores.ts";
export { TraceShardObject } from "./storage/shard-object.ts";
export { type ShardAddress, shardAt } from "./storage/shards.ts";
