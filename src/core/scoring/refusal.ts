import { AppError } from "../errors.ts";

/** `path` is below the definition: `config.min_score`. */
export function invalidSetting(path: string, message: string, code = "invalid_evaluator"): AppError {
  return new AppError("invalid", code, `${path}: ${message}`, { issues: [{ path, message }] });
}

/** Gives the refusals of `work` a place, such as `evaluators[2]` or `extraction_regex`. */
export function refusingAt<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof AppError) || !place) throw error;
    const issues = (error.details.issues ?? [{ path: "", message: error.message }]).map(({ path, message }) => ({
      path: path ? `${place}.${path}` : place,
      message,
    }));
    const message = issues.map((issue) => `${issue.path}: ${issue.message}`).join("\n");
    throw new AppError(error.kind, error.code, message, { issues });
  }
}
