import { expect, test } from "vitest";
import { describeSteps } from "../../src/core/report/steps.ts";
import { parseKeys } from "../../src/node/keys.ts";

const at = (role: string, name: string) => ({ signature: name, role, name, index: 0 });

test("steps name the control that a run of moves ends on, and mark a write", () => {
  const [home, more, copy, save] = [
    at("link", "Home"),
    at("button", "More"),
    at("menuitem", "Copy"),
    at("menuitem", "Save"),
  ];
  const finding = {
    witness: parseKeys("Tab Tab Enter ArrowDown Enter Tab Tab"),
    route: [null, home, more, copy, save, more, home],
    writes: [4],
  };
  expect(describeSteps(finding)).toBe(
    'Tab to button "More", Enter, ArrowDown to menu item "Save", Enter (sends a write), Tab ×2',
  );
});

test("a witness with no names has no steps beside its keys", () => {
  expect(describeSteps({ witness: parseKeys("Tab Enter") })).toBeUndefined();
});
