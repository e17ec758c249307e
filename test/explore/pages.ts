/** Parts of pages for the explorer's tests. */
import { expect } from "vitest";

export const violations = ({ findings }) => findings.filter(({ tier }) => tier === "violation");

export const keysOf = ({ witness }) =>
  witness.map((action) => action.key ?? action.text ?? action.probe?.kind).join(" ");

export const actionsOf = ({ events }) =>
  events.flatMap(({ type, entry }) => (type === "step" ? [`${entry.action} ${entry.focus?.name ?? ""}`] : []));

export function onlyViolation(result) {
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(violations(result).map(({ message }) => message)).toHaveLength(1);
  return violations(result)[0];
}

/** A button that hides itself, and so drops focus. */
export const vanishing = (name: string) => `<button onclick="this.hidden = true">${name}</button>`;

export const MENU_WITH_DIALOG = `
  <main><h1>Files</h1><a href="#help">Help</a>
  <button id="more" aria-haspopup="menu" aria-expanded="false">More</button>
  <div id="menu" role="menu" aria-label="More" hidden style="position: absolute; background: #fff">
    <div role="menuitem" tabindex="-1">Copy</div><div role="menuitem" tabindex="-1" id="rename">Rename</div>
  </div>
  <dialog id="box"><button onclick="box.close()">Done</button></dialog></main>
  <script>
    const show = (open) => { menu.hidden = !open; more.ariaExpanded = open; (open ? menu.firstElementChild : more).focus(); };
    more.onclick = () => show(true);
    menu.onkeydown = ({ key, target }) => {
      if (key === "ArrowDown") target.nextElementSibling?.focus();
      if (key === "ArrowUp") target.previousElementSibling?.focus();
      if (["Escape", "Enter", "Tab"].includes(key)) show(false);
      if (key === "Enter") event.preventDefault();
      if (key === "Enter" && target === rename) box.showModal();
    };
  </script>`;
