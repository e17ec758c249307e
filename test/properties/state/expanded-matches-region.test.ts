import { claimsAbout } from "../../support/claims.ts";
import { inShadow, prose, repeat } from "../../support/page-parts.ts";

const { violated, holds, spares } = claimsAbout("expanded-matches-region");

const flips = "this.ariaExpanded = this.ariaExpanded !== 'true'";

violated(
  "the declared region slides open and the state stays",
  "Tab Enter",
  `<button aria-expanded="false" aria-controls="panel" onclick="panel.style.height = '40px'">Sizes</button>
  <div id="panel" style="height:0;overflow:hidden;transition:height .2s">Small and large</div>`,
  /aria-expanded="false" while .* is shown/,
);

violated(
  "the region that is seen to toggle is not declared",
  "Tab Enter",
  inShadow(
    "closed",
    `<button aria-expanded="true" onclick="this.nextElementSibling.remove()">Sizes</button><p>Small and large</p>`,
  ),
  /aria-expanded="true" while the content "Small and large" is hidden/,
);

spares(
  "a Back button hands focus to the collapsed toggle that takes its place",
  "Tab Enter",
  `<div id="list" hidden><p>Filter by</p><button id="date" aria-expanded="false" aria-controls="pane">Date</button></div>
  <div id="pane"><button onclick="pane.hidden = true; list.hidden = false; date.focus()">Back</button></div>`,
  /Filter by.*"shown"/,
);

violated(
  "Escape closes a menu in a portal and the state stays",
  "Tab Enter Escape",
  `<button id="more" aria-haspopup="menu" aria-expanded="false">More</button>
  <script>
    more.onclick = () => {
      more.ariaExpanded = true;
      document.body.insertAdjacentHTML("beforeend", '<div role="menu" id="actions" aria-label="Actions" style="position:absolute"><button role="menuitem">Copy</button></div>');
      actions.firstChild.focus();
      actions.onkeydown = () => { more.focus(); actions.remove(); };
    };
  </script>`,
  /Button "More" has aria-expanded="true"/,
);

violated(
  "an accordion closes the other section and leaves its header expanded",
  "Tab Enter",
  `<button aria-expanded="false" aria-controls="one" onclick="${flips}; one.hidden = false; two.hidden = true">Sizes</button><p id="one" hidden>Small</p>
  <button aria-expanded="true" aria-controls="two">Care</button><p id="two">Water weekly</p>`,
  /Button "Care" has aria-expanded="true"/,
);

holds(
  "the region is mounted only while it is open",
  "Tab Enter Enter",
  `<button aria-expanded="false" aria-controls="panel"
    onclick="${flips}; holder.innerHTML = this.ariaExpanded === 'true' ? '<p id=panel>Small and large</p>' : ''">Sizes</button><div id="holder"></div>`,
);

spares(
  "clamped text is exposed whether or not it is expanded",
  "Tab Enter Enter",
  `<style>.clamped { max-height: 20px; overflow: hidden }</style><div id="story" class="clamped">${prose}</div>
  <button aria-expanded="false" aria-controls="story" onclick="${flips}; story.classList.toggle('clamped')">More</button>`,
  /"expanded".*"collapsed"/s,
);

holds(
  "the buttons of two rows share one menu",
  "Tab Enter",
  `${repeat(2, (row) => `<button aria-haspopup="menu" aria-expanded="false" aria-controls="actions" onclick="${flips}; actions.hidden = false; copy.focus()">Row ${row}</button>`)}
  <div role="menu" id="actions" aria-label="Actions" style="position:absolute" hidden><button role="menuitem" id="copy">Copy</button></div>`,
);

holds(
  "native details keep their own state",
  "Tab Enter Enter",
  `<details><summary>Sizes</summary><p>Small and large</p></details>`,
);

holds(
  "a menu that is drilled into stays open",
  "Tab Enter Enter Escape",
  `<button id="settings" aria-haspopup="menu" aria-expanded="false">Settings</button>
  <div id="box" hidden style="position: absolute; background: white">
    <div id="home" role="menu" aria-label="Settings"><button id="speed" role="menuitem">Speed</button></div>
    <div id="speeds" role="menu" aria-label="Speed" hidden><button id="half" role="menuitem">Half</button></div></div>
  <script>
    const show = (open) => { box.hidden = !open; settings.ariaExpanded = open; (open ? speed : settings).focus(); };
    settings.onclick = () => show(true);
    speed.onclick = () => { home.hidden = true; speeds.hidden = false; half.focus(); };
    box.onkeydown = ({ key }) => key === "Escape" && show(false);
  </script>`,
);

holds(
  "a closed list is rendered again, out of sight and under aria-hidden",
  "Tab ArrowDown Escape",
  `<input id="field" role="combobox" aria-label="Fruit" aria-controls="list" aria-expanded="false"><div id="holder"></div>
  <script>
    function show(open) {
      const away = 'aria-hidden="true" style="position: absolute; width: 1px; height: 1px; overflow: hidden"';
      holder.innerHTML = "<div " + (open ? "" : away) + '><ul id="list" role="listbox"><li role="option">Apple</li></ul></div>';
      field.ariaExpanded = open;
    }
    field.onkeydown = ({ key }) => show(key === "ArrowDown");
  </script>`,
);

spares(
  "a closed select whose list is only under aria-hidden, when an unrelated dialog opens and closes",
  "Tab Enter Escape",
  `<button onclick="box.showModal()">Help</button><dialog id="box" aria-label="Help"><button>Done</button></dialog>
   <x-select><template shadowrootmode="open">
     <button role="combobox" aria-label="Size" aria-expanded="false" aria-controls="list">Small</button>
     <div aria-hidden="true" style="position: absolute; transform: scale(0)"><div id="list" role="listbox" aria-label="Sizes"><div role="option">Small</div></div></div>
   </template></x-select>`,
  /Done/,
);

const withContextMenu = (markup: string) => `${markup}
  <div id="menu" role="menu" aria-label="Actions" hidden style="position: absolute; top: 30px; left: 60px; background: white">
    <button role="menuitem" tabindex="-1">Rename</button></div>
  <script>onkeydown = (event) => {
    if (event.key === "F10") { event.preventDefault(); menu.hidden = false; menu.firstElementChild.focus(); }
    if (event.key === "Escape") { menu.hidden = true; owner.focus(); }
  };</script>`;

spares(
  "a collapsed tree item has a context menu",
  "Tab Shift+F10 Escape",
  withContextMenu(
    `<ul role="tree" aria-label="Files"><li id="owner" role="treeitem" tabindex="0" aria-expanded="false">Ferns</li></ul>`,
  ),
  /Rename, menu item/,
);

spares(
  "the button of an open section has a context menu",
  "Tab Shift+F10 Escape",
  withContextMenu(
    `<button id="owner" aria-expanded="true" aria-controls="list">Channels</button><p id="list">General</p>`,
  ),
  /Rename, menu item/,
);

spares(
  "a collapsed row opens its details beside the grid",
  "Tab Enter",
  `<table role="treegrid" aria-label="Tasks">
    <tr tabindex="0" aria-level="1" aria-expanded="false"
      onkeydown="if (event.key === 'Enter') { details.hidden = false; details.focus(); }"><td>Repot</td></tr></table>
  <section id="details" tabindex="-1" aria-label="Details" hidden>Due on Monday</section>`,
  /Details, region/,
);

violated(
  "a row shows its child rows and stays collapsed",
  "Tab Enter",
  `<table role="treegrid" aria-label="Tasks">
    <tr tabindex="0" aria-level="1" aria-expanded="false"
      onkeydown="if (event.key === 'Enter') child.hidden = false"><td>Repot</td></tr>
    <tr id="child" tabindex="-1" aria-level="2" hidden><td>Buy soil</td></tr></table>`,
  /Row "Repot" has aria-expanded="false"/,
);

spares(
  "the button of an open section that it does not name has a context menu",
  "Tab Shift+F10 Escape",
  withContextMenu(`<button id="owner" aria-expanded="true">Channels</button><p>General</p>`),
  /Rename, menu item/,
);

spares(
  "a summary that a key has opened has a context menu",
  "Tab Enter Shift+F10 Escape",
  withContextMenu(`<details><summary id="owner">Channels</summary><p>General</p></details>`),
  /Rename, menu item/,
);

spares(
  "a button that a key has expanded has a context menu",
  "Tab Enter Shift+F10 Escape",
  withContextMenu(`<button id="owner" aria-expanded="false"
    onclick="this.ariaExpanded = true; list.hidden = false">Channels</button><p id="list" hidden>General</p>`),
  /Rename, menu item/,
);

spares(
  "a shortcut of the page opens a menu while a collapsed menu button has focus",
  "Tab Control+F10 Escape",
  withContextMenu(`<button id="owner" aria-haspopup="menu" aria-expanded="false">Sort</button>`),
  /Rename, menu item/,
);

violated(
  "a button that opens a menu always says that it is expanded",
  "Tab Enter Escape",
  withContextMenu(
    `<button id="owner" aria-expanded="true" onclick="menu.hidden = false; menu.firstElementChild.focus()">More</button>`,
  ),
  /aria-expanded="true" while the content "Actions" is hidden/,
);

spares(
  "a list that was empty becomes an unseen copy, beside the rows that are drawn for it",
  "Tab ArrowDown",
  `<input role="combobox" aria-label="Owner" aria-expanded="true" aria-controls="list" onkeydown="fill()">
  <div style="position: absolute; background: white"><div id="list" role="listbox" aria-label="Owners">Nobody</div></div>
  <script>function fill() {
    list.style = "height: 0; width: 0; overflow: hidden";
    list.innerHTML = '<div role="option">Ada</div>';
    list.insertAdjacentHTML("afterend", '<div aria-hidden="true">Ada</div>');
  }</script>`,
  /Owner/,
);
