/** Leaves an earlier alarm alone: it was set for work that the caller may not know of. */
export async function wakeBy(storage: DurableObjectStorage, time: number): Promise<void> {
  if (time < ((await storage.getAlarm()) ?? Infinity)) await storage.setAlarm(time);
}
