import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { RequestOf } from "../../../../src/client/client.ts";
import type { RunForecast } from "../../../../src/core/contracts/run.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { useExplained } from "../../../components/forms/form.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";
import { useSettled } from "../../../components/ui/settled.ts";
import { Skeleton } from "../../../components/ui/states.tsx";

const FORECASTS = "/projects/{project}/run-forecasts";
const PAUSE_MS = 250;

export function useForecast(request: RequestOf<"POST", typeof FORECASTS>["body"]): UseQueryResult<RunForecast> {
  const { params } = useProject();
  const body = useSettled(JSON.stringify(request ?? null), PAUSE_MS);
  const refused = useRoleReason("member");
  return useQuery({
    queryKey: [FORECASTS, params, body],
    queryFn: ({ signal }) => api.post(FORECASTS, { params, body: JSON.parse(body), signal }),
    enabled: body !== "null" && !refused,
    placeholderData: keepPreviousData,
  });
}

interface ForecastProps {
  forecast: UseQueryResult<RunForecast>;
  missing: string | undefined;
}

export function Forecast({ forecast: { data, error }, missing }: ForecastProps): ReactNode {
  const obstacle = useRoleReason("member") ?? missing;
  const refusal = useExplained(error, "suite");
  if (obstacle) return <p className="text-muted">{obstacle}</p>;
  if (error) {
    return (
      <Notice tone="warn" title="It cannot start yet" className="whitespace-pre-line">
        {refusal}
      </Notice>
    );
  }
  const figures = [
    ["Cases", data && formatCount(data.cases)],
    ["Calls to your endpoint", data && formatCount(data.endpoint_calls)],
    ["Extra attempts", data && (data.extra_attempts > 0 ? `about ${formatCount(data.extra_attempts)}` : "0")],
    ["Calls to the judge", data && `${data.judge_calls > 0 ? "up to " : ""}${formatCount(data.judge_calls)}`],
  ];
  return (
    <>
      <dl aria-busy={!data} className="flex flex-col gap-1.5">
        {figures.map(([name, value]) => (
          <div key={name} className="flex items-center justify-between gap-3">
            <dt className="text-muted">{name}</dt>
            <dd className="font-medium tabular-nums">{value ?? <Skeleton className="w-8" />}</dd>
          </div>
        ))}
      </dl>
      <p className="text-faint text-xs">
        Extra attempts tell flaky cases from broken ones. Retries and each case that has broken add more.
      </p>
      {data?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </>
  );
}
