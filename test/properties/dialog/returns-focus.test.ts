import { claimsAbout } from "../../support/claims.ts";
import { onHtml, otherOrigin } from "../../support/server.ts";
import { galleryPage, modalPage, nativePage, ROLE, shadowPage } from "./pages.ts";

const { violated, holds, excepts, spares } = claimsAbout("dialog-returns-focus");

violated(
  "focus is dropped on Escape",
  "Tab Enter Escape",
  shadowPage({ onClose: "" }),
  /closed on Escape.*page body instead of button "Edit"/,
);

violated(
  "focus goes back to an invoker that a re-render has replaced",
  "Tab Enter Escape",
  modalPage({ onClose: `const old = edit; holder.innerHTML = "<button>Edit</button>"; old.focus();` }),
  /page body instead of button "Edit"/,
);

violated(
  "its own button drops focus, in a frame of another origin",
  "Tab Enter Enter",
  () =>
    onHtml(
      `<iframe title="Account" width="600" height="400" src="${onHtml(modalPage({ onClose: "" }), otherOrigin)}"></iframe>`,
    ),
  /closed on button "Done".*instead of button "Edit"/,
);

const menuPage = (onChoose: string, onClose: string) =>
  modalPage({
    onClose,
    more: `<div id="menu" role="menu" aria-label="More" hidden style="position: absolute; background: white">
        <button id="item" role="menuitem">Rename</button></div>
      <script>
        holder.onclick = () => { menu.hidden = false; item.focus(); };
        item.onclick = () => { ${onChoose} show(); };
      </script>`,
  });

violated(
  "the menu that opened it closes with it, and neither returns focus",
  "Tab Enter Enter Escape",
  menuPage("", "menu.hidden = true;"),
  /page body instead of button "Edit"/,
);

holds(
  "the item of a menu that has closed passes its invoker on",
  "Tab Enter Enter Escape",
  menuPage("menu.hidden = true;", "edit.focus();"),
);

holds(
  "a dialog that replaces another inherits its invoker",
  "Tab Enter Enter Escape",
  modalPage({
    content: `<button onclick="portal.innerHTML = second.innerHTML; done.focus()">Next</button>`,
    more: `<template id="second"><section ${ROLE}><button id="done">Done</button></section></template>`,
  }),
);

holds(
  "follows an invoker that was re-rendered while the dialog was open",
  "Tab Enter Escape",
  modalPage({
    onClose: `holder.innerHTML = "<button>Edit</button>"; setTimeout(() => holder.firstChild.focus(), 200);`,
  }),
);

holds("a native dialog returns focus by itself", "Tab Enter Escape", nativePage(`aria-label="Edit"`));

excepts(
  "after a button, any deliberate focus will do",
  "Tab Enter Enter",
  modalPage({ onClose: "other.focus();" }),
  "placedByButton",
);

holds("the invoker is gone", "Tab Enter Escape", modalPage({ onClose: "edit.remove();" }));

holds("the invoker is disabled", "Tab Enter Escape", modalPage({ onClose: "edit.disabled = true;" }));

spares(
  "closing it changes the view",
  "Tab Enter Enter",
  modalPage({ onClose: `page.innerHTML = "<h1>Orders</h1><p>Nothing has been ordered this year.</p>";` }),
  /"open","from":"true"/,
);

excepts(
  "a gallery gives focus to the thumbnail of the last picture",
  "Tab Enter Tab Enter Escape",
  galleryPage(),
  "gallery",
);

excepts(
  "focus goes to the grid's row whose button opened the dialog",
  "Tab Tab Enter Escape",
  `<table role="grid" aria-label="Plants"><tr id="row" tabindex="0">
    <td>Fern</td><td><button onclick="box.showModal()">Edit</button><button>Copy</button></td></tr></table>
  <dialog id="box" aria-label="Edit" onclose="row.focus()"><button onclick="box.close()">Close</button></dialog>`,
  "itemOfInvoker",
);
