export { getSuite, listSuites } from "./read-suites.ts";
export { suitesEndpoints } from "./routes.ts";
export { suiteToRun } from "./save-suite.ts";
export { withSealedVariables } from "./secret-variables.ts";
export { variantHolder } from "./variant-connectors.ts";
