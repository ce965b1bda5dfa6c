export { evaluatorsEndpoints } from "./routes.ts";
