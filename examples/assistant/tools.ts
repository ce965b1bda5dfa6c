interface Order {
  item: string;
  status: "being packed" | "on its way" | "delivered";
  parcel?: string;
  daysSinceDelivery?: number;
}

export interface ToolCall {
  name: string;
  arguments: Record<string, string>;
  result: unknown;
}

const RETURN_DAYS = 30;

const ORDERS = new Map<string, Order>([
  ["1042", { item: "floor pump", status: "on its way", parcel: "PK-7731" }],
  ["1057", { item: "rain jacket", status: "delivered", daysSinceDelivery: 6 }],
  ["1063", { item: "child seat", status: "being packed" }],
  ["1008", { item: "saddle", status: "delivered", daysSinceDelivery: 45 }],
  ["1071", { item: "front light", status: "on its way", parcel: "PK-7790" }],
]);

const ARRIVALS = new Map([
  ["PK-7731", "Thursday"],
  ["PK-7790", "Monday"],
]);

export const STOCK = new Map([
  ["floor pump", 14],
  ["rain jacket", 3],
  ["child seat", 0],
  ["front light", 27],
]);

/** The shop's systems, as one answer uses them. Each call is recorded. */
export class Tools {
  readonly calls: ToolCall[] = [];

  record<Result>(name: string, values: Record<string, string>, result: Result): Result {
    this.calls.push({ name, arguments: values, result });
    return result;
  }

  lookUpOrder(order: string): Order | null {
    return this.record("look_up_order", { order }, ORDERS.get(order) ?? null);
  }

  trackParcel(parcel: string): string | null {
    return this.record("track_parcel", { parcel }, ARRIVALS.get(parcel) ?? null);
  }

  checkStock(product: string): number {
    return this.record("check_stock", { product }, STOCK.get(product) ?? 0);
  }

  /** The number of the return, or null if it is too late for one. */
  startReturn(order: string): string | null {
    const days = ORDERS.get(order)?.daysSinceDelivery ?? Number.POSITIVE_INFINITY;
    return this.record("start_return", { order }, days <= RETURN_DAYS ? `R-${order}` : null);
  }
}
