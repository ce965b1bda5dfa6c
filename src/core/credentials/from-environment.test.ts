import { expect, test } from "vitest";
import { importRequest } from "../importers/index.ts";
import { expandEnvironment } from "./environment.ts";
import { secretsFromEnvironment } from "./from-environment.ts";

test("an imported connector names its secrets, and a suite fills them in again", () => {
  const { connector, names } = secretsFromEnvironment(
    importRequest(
      `curl 'https://bot.example.com/chat?api_key=q-123456789' -H 'Authorization: Bearer h-123456789' -H "X-Api-Key: $MINE" ` +
        `--json '{"q": "Hi", "password": "b-123456789", "apiKey": "c-123456789"}'`,
    ).connector,
  );
  expect(JSON.stringify(connector)).not.toContain("123456789");
  expect(names.toSorted()).toEqual(["API_KEY", "API_KEY_2", "AUTHORIZATION", "PASSWORD"]);

  const environment = Object.fromEntries([...names, "MINE"].map((name) => [name, `value of ${name}`]));
  const { suite, issues } = expandEnvironment({ connector }, environment);
  expect(issues).toEqual([]);
  expect(suite.connector.secrets).toMatchObject({ password: "value of PASSWORD", MINE: "value of MINE" });
});
