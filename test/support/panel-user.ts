import type { Frame } from "puppeteer-core";

/** Only a hang should reach this, however busy the machine. */
const PATIENCE_MS = 120_000;

/** Works the panel or the popup as a person does: by the roles and names of its controls, and by what it says. */
export function userOf(frame: Frame) {
  frame.page().setDefaultTimeout(PATIENCE_MS);
  const control = (role: string, name: string) =>
    frame.locator(`::-p-aria([name="${name}"][role="${role}"])`).filter((element) => !element.ariaDisabled);
  const text = (selector = "body") =>
    // biome-ignore lint/performance/useDomNodeTextContent: only what is on show counts.
    frame.evaluate((at) => document.querySelector<HTMLElement>(at)?.innerText ?? "", selector);
  /** By the start of its text, as a tab's name ends in a count and an option's in its marks. */
  const pick = (role: string, words: string) => frame.locator(`[role=${role}]::-p-text("${words}")`).click();

  async function sees(expected: string | RegExp, selector = "body") {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const shown = await text(selector);
      if (typeof expected === "string" ? shown.includes(expected) : expected.test(shown)) return shown;
      if (Date.now() > deadline) throw new Error(`Expected ${expected} in ${selector}. It says:\n${await text()}`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  return {
    control,
    text,
    sees,
    pick,
    press: (name: string, role = "button") => control(role, name).click(),
    open: (tab: string) => pick("tab", tab),
    async fill(name: string, value: string) {
      const field = await control("textbox", name).waitHandle();
      await field.focus();
      await field.evaluate((element) => (element as HTMLInputElement).select());
      await frame.page().keyboard.sendCharacter(value);
    },
  };
}
