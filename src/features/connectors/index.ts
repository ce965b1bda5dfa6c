export { connectorsEndpoints } from "./routes.ts";
