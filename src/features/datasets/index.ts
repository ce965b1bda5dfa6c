export { freezeDataset, readChunk } from "./freeze-dataset.ts";
export { datasetsEndpoints } from "./routes.ts";
export { DatasetSweeperObject } from "./storage/sweeper-object.ts";
