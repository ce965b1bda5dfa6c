import { useQuery } from "@tanstack/react-query";

/** Code that a page does without until it is `wanted`, such as the server's own checks until the first edit. */
export function useLazyModule<Module>(name: string, load: () => Promise<Module>, wanted: boolean): Module | undefined {
  return useQuery({
    queryKey: ["module", name],
    queryFn: load,
    enabled: wanted,
    staleTime: "static",
    structuralSharing: false,
  }).data;
}
