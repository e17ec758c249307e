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
