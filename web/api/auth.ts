import { fetchOrExplain } from "./api.ts";

/** Calls an account route under `/api/auth`: a POST when there is a body. A refusal throws its message. */
export async function callAuth<Reply = unknown>(path: string, body?: object): Promise<Reply> {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetchOrExplain(`/api/auth/${path}`, body && post);
  if (response.ok) return response.json();
  const refusal: { detail?: string; message?: string } = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? refusal.message ?? `The server answered HTTP ${response.status}. Try again.`);
}
