import { claimsAbout } from "../../support/claims.ts";

const { violated, holds } = claimsAbout("dialog-returns-focus");

const page = (onClose: string) => `
  <main><p id="holder"><button id="edit">Edit</button></p><button id="other">Other</button></main>
  <div id="box" role="dialog" aria-modal="true" aria-label="Edit address" hidden><button id="done">Done</button></div>
  <script>
    holder.onclick = () => { box.hidden = false; done.focus(); };
    done.onclick = () => { box.hidden = true; ${onClose} };
    box.onkeydown = (event) => event.key === "Escape" && done.click();
  </script>`;

violated(
  "focus is dropped on Escape",
  "Tab Enter Escape",
  page(""),
  /closed on Escape.*page body instead of button "Edit"/,
);

holds(
  "follows an invoker that was re-rendered while the dialog was open",
  "Tab Enter Escape",
  page(`holder.innerHTML = "<button>Edit</button>"; holder.firstChild.focus();`),
);
