export { addCases, datasetIdOf } from "./add-cases.ts";
export { editDataset } from "./edit-dataset.ts";
export { freezeDataset, readChunk } from "./freeze-dataset.ts";
export { findDataset } from "./queries.ts";
export { datasetsEndpoints } from "./routes.ts";
export { planSweep, type Sweep, sweepFiles } from "./storage/sweep.ts";
