// The product's Worker, held to the limits that Cloudflare enforces and workerd does not.
import type { DurableObject } from "cloudflare:workers";
import type { Env } from "../../../platform/env.ts";
import * as product from "../../../worker.ts";
import { USAGE_PATH } from "../usage.ts";
import { meteredEnv, meterStorage } from "./bindings.ts";
import { currentMeter, Meter, usage } from "./meter.ts";

type ObjectClass = new (ctx: DurableObjectState, env: Env) => DurableObject;

export const AutomationObject = strict(product.AutomationObject);
export const CallerObject = strict(product.CallerObject);
export const DatasetSweeperObject = strict(product.DatasetSweeperObject);
export const DraftingObject = strict(product.DraftingObject);
export const GrantsObject = strict(product.GrantsObject);
export const JanitorObject = strict(product.JanitorObject);
export const JudgeCacheObject = strict(product.JudgeCacheObject);
export const MonitorObject = strict(product.MonitorObject);
export const QuotaObject = strict(product.QuotaObject);
export const RelayObject = strict(product.RelayObject);
export const RunObject = strict(product.RunObject);
export const TraceCatalogObject = strict(product.TraceCatalogObject);
export const TraceShardObject = strict(product.TraceShardObject);

const realFetch = fetch;
globalThis.fetch = (...request) => (currentMeter.getStore() as Meter).connect(() => realFetch(...request));

export default {
  fetch(request, env, ctx) {
    const { pathname } = new URL(request.url);
    if (pathname === USAGE_PATH) return Response.json(usage);
    return invoke(`${request.method} ${pathname}`, env, (metered) => product.default.fetch(request, metered, ctx));
  },
  queue: (batch, env) => invoke("The queue's consumer", env, (metered) => product.default.queue(batch, metered)),
} satisfies ExportedHandler<Env, Parameters<typeof product.default.queue>[0]["messages"][number]["body"]>;

function invoke<Result>(name: string, env: Env, handler: (env: Env) => Result): Result {
  const meter = new Meter(name);
  usage.totals.workerRequests += 1;
  return currentMeter.run(meter, () => handler(meteredEnv(env, meter)));
}

function strict(Base: ObjectClass): ObjectClass {
  const meters = new WeakMap<object, Meter>();
  class Strict extends Base {
    constructor(ctx: DurableObjectState, env: Env) {
      const meter = new Meter(Base.name);
      if (ctx.storage) meterStorage(ctx.storage, meter);
      super(ctx, meteredEnv(env, meter));
      meters.set(this, meter);
    }
  }
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(Base.prototype))) {
    if (name === "constructor" || typeof method !== "function") continue;
    function value(this: object, ...values: unknown[]): unknown {
      const meter = meters.get(this) as Meter;
      // One method calling another is no request.
      if (currentMeter.getStore() !== meter) usage.totals.objectRequests += 1;
      return currentMeter.run(meter, () => method.apply(this, values));
    }
    Object.defineProperty(Strict.prototype, name, { value });
  }
  return Strict;
}
