import { type ARIARoleDefinition, roles } from "aria-query";

/** `mark` is from a draft of ARIA 1.3. A role that the observer learns changes signatures, and so finding ids. */
const concrete = roles.entries().filter(([name, role]) => !role.abstract && !/^(doc-|graphics-|mark$)/.test(name));

const where = (test: (role: ARIARoleDefinition, name: string) => unknown): string[] =>
  concrete.filter(([name, role]) => test(role, name)).map(([name]) => name);

const kindsOf = (base: string): string[] =>
  where(({ superClass }, name) => name === base || superClass.flat().some((each) => each === base));

const groups = {
  all: where(() => true),
  // Browsers give a row group no name from its rows.
  namedByContent: where((role, name) => Reflect.get(role, "nameFrom").includes("contents") && name !== "rowgroup"),
  childrenPresentational: where((role) => role.childrenPresentational),
  checkable: where((role) => "aria-checked" in role.requiredProps),
  ...Object.fromEntries(
    ["command", "input", "menuitem", "cell", "landmark", "window"].map((base) => [base, kindsOf(base)]),
  ),
};

/** The text of src/core/trace/aria-roles.ts. aria-query itself is too large to load into every frame of a page. */
export const ariaRolesModule = (): string => `// \`npm run docs\` writes this file from aria-query.
// biome-ignore format: generated
export const ARIA_ROLES = {
${Object.entries(groups)
  .map(([name, list]) => `  ${name}: "${list.join(" ")}",`)
  .join("\n")}
};
`;
