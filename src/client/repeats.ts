/** Not `randomUUID`, which a page that is served over plain HTTP lacks. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Whether a status may come from a proxy that lost the server's answer, so that the change may have been made. */
export function isLost(status: number): boolean {
  return status > 501;
}
