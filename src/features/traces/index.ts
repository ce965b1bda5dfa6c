export { destroyTraces, expireTraces } from "./delete-traces.ts";
export { tracesEndpoints } from "./routes.ts";
export { TraceCatalogObject } from "./storage/catalog-object.ts";
export { TraceShardObject } from "./storage/shard-object.ts";
