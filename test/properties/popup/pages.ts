export const FLOATING = "position: absolute; top: 40px; left: 8px; padding: 8px; background: white";

/** A correct menu button, whose menu is mounted in a portal while it is open. */
export const menuPage = ({ onEscape = "hide(); actions.focus();", more = "" } = {}) => `
  <main id="page"><button id="actions" aria-haspopup="menu" aria-expanded="false">Actions</button>
    <p>Three files are in this folder.</p><button id="other">Other</button></main><div id="portal"></div>
  <script>
    function show() {
      portal.innerHTML = '<div style="${FLOATING}"><div role="menu" aria-label="File"><div id="item" role="menuitem" tabindex="-1">Rename</div></div></div>';
      actions.ariaExpanded = "true";
      item.focus();
    }
    function hide() { portal.replaceChildren(); actions.ariaExpanded = "false"; }
    actions.onclick = show;
    addEventListener("keydown", (event) => { if (event.key === "Escape") { ${onEscape} } });
  </script>${more}`;

/** A button ticks a list's boxes, and a bar of actions shows while any is ticked. */
export const SELECT_ALL = `
  <button onclick="box.checked = !box.checked; bar.hidden = !box.checked">Select all</button>
  <div id="bar" hidden style="${FLOATING}"><button>Archive</button> <button>Move</button></div>
  <p style="margin-top: 90px"><label><input id="box" type="checkbox"> Order of ferns</label></p>`;
