import { type AppError, invalid } from "../../../core/errors.ts";

export function foreignOrigin({ origin }: URL): AppError {
  const message = `Nothing was sent: this connector's secrets may not go to ${origin}. If they should, an admin can add it to secret_origins.`;
  return invalid("secret_origin_not_allowed", message);
}
