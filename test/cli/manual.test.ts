import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { program } from "../../src/node/cli/program.ts";

test("the manual has every command and flag", () => {
  const manual = readFileSync("docs/cli.md", "utf8");
  const names = program.commands.flatMap((command) => [command.name(), ...command.options.map(({ long }) => long)]);
  expect(names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(manual))).toEqual([]);
});
