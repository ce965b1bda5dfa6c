/** An object's methods as they are called over RPC. The platform's own stub type gives up on recursive JSON. */
export type Stub<Target> = Pick<Fetcher, "fetch"> & {
  [Name in Exclude<keyof Target, keyof DurableObject>]: Target[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

export function stubOf<Target extends Rpc.DurableObjectBranded>(
  namespace: DurableObjectNamespace<Target>,
  name: string,
  options?: DurableObjectNamespaceGetDurableObjectOptions,
): Stub<Target> {
  return namespace.getByName(name, options) as unknown as Stub<Target>;
}
