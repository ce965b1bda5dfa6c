import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import * as z from "zod";
import { route } from "../../core/contracts/route.ts";
import { openApiDocument } from "./openapi.ts";

test("a named schema admits null where a reply may hold one, and only there", () => {
  const point = z.object({ x: z.number() }).meta({ id: "TestPoint" });
  const response = z.object({ from: point, to: point.nullable() });
  const { paths, components } = openApiDocument([
    route({ method: "GET", path: "/line", summary: "Read a line", access: "public", response }),
  ]);
  const { schema } = paths["/api/v1/line"].get.responses[200].content["application/json"];
  const fits = (reply) => new Validator({ ...schema, components }, "2020-12").validate(reply).valid;

  const from = { x: 1 };
  expect([from, null, { x: "1" }].map((to) => fits({ from, to }))).toEqual([true, true, false]);
  expect(fits({ from: null, to: null })).toBe(false);
});

test("a pattern has no flag, and a JSON download is not described as a string", () => {
  const query = z.object({ name: z.string().regex(/^\p{L}+$/u) });
  const download = ["application/json", "text/csv"];
  const { parameters, responses } = openApiDocument([
    route({ method: "GET", path: "/file", summary: "Download", access: "public", query, download }),
  ]).paths["/api/v1/file"].get;

  expect(parameters[0].schema.pattern).toBe("^\\p{L}+$");
  expect(download.map((type) => responses[200].content[type].schema.type)).toEqual([undefined, "string"]);
});
