import { element, icon } from "./markup.js";

/** `unnamedClose`, `ignoresEscape` and `dropsFocus` are the faults that a dialog can be given. */
export function openDialog(title, content, { className = "", unnamedClose, ignoresEscape, dropsFocus } = {}) {
  const dialog = element(`
    <dialog class="${className}" aria-labelledby="dialog-title">
      <div class="row">
        <h2 id="dialog-title">${title}</h2>
        <button class="quiet close" ${unnamedClose ? "" : 'aria-label="Close"'}>${icon("close")}</button>
      </div>
    </dialog>`);

  function close() {
    // Closing is what returns focus. A dialog that is only unmounted takes focus with it.
    if (!dropsFocus) dialog.close();
    dialog.remove();
    removeEventListener("keydown", onKey);
    removeEventListener("hashchange", close, { capture: true });
  }

  function onKey(event) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (!ignoresEscape) close();
  }

  addEventListener("keydown", onKey);
  addEventListener("hashchange", close, { capture: true });
  dialog.addEventListener("click", ({ target }) => target.closest(".close, a") && close());
  dialog.append(content);
  document.body.append(dialog);
  dialog.showModal();
}
