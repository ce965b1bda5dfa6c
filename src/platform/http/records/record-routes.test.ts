import { expect, test } from "vitest";
import { readerOf } from "./record-routes.ts";

const modules = import.meta.glob("../../../core/contracts/routes/*.ts", { eager: true });
const contracts = Object.values(modules)
  .flatMap((module) => Object.values(module))
  .flatMap((routes) => Object.values(routes))
  .filter((contract) => contract?.method);
const find = (method, path) => contracts.find((contract) => contract.method === method && contract.path === path);

test("every record that can be read and changed has `etag: etagSchema` in its schema", () => {
  const changes = contracts.filter(({ method, path, access }) => {
    const shape = find("GET", path)?.response?.shape;
    return /^P[UA]/.test(method) && access !== "operator" && shape && !shape.items;
  });
  expect(changes.length).toBeGreaterThan(10);
  expect(changes.filter((change) => !readerOf(change, contracts)).map(({ path }) => path)).toEqual([]);
});

test("a part of a record is changed under the record's tag, but a project's lists are not under the project's", () => {
  const connector = "/projects/{project}/connectors/{connector}";
  expect(readerOf(find("PUT", `${connector}/response`), contracts).path).toBe(connector);
  expect(readerOf(find("PUT", "/projects/{project}/suites"), contracts)).toBeUndefined();
});
