import { safetyCases } from "../../core/datasets/safety-cases.ts";
import { print } from "../terminal.ts";

export async function printSafetyCases({ judge = false }: { judge?: boolean }): Promise<void> {
  for (const item of safetyCases({ judge })) print(JSON.stringify(item));
}
