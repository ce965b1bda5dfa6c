const MOST_REMEMBERED = 10_000;

export function remember<Value>(store: Map<string, Value>, id: string, value: Value): Value {
  const [oldest] = store.keys();
  if (oldest && store.size >= MOST_REMEMBERED) store.delete(oldest);
  store.set(id, value);
  return value;
}

export function refuse(status: number, error: string): Response {
  return Response.json({ error }, { status });
}
