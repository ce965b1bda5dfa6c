export { requireRelay } from "./read-relays.ts";
export { relaysEndpoints } from "./routes.ts";
