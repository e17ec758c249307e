import { picture } from "../../support/page-parts.ts";

export const COVER = "position: fixed; inset: 0; background: rgb(0 0 0 / 50%)";
export const PANEL = "position: fixed; top: 30%; left: 30%; width: 40%; padding: 16px; background: white";
export const ROLE = `role="dialog" aria-modal="true" aria-label="Edit address"`;

export const PAGE = `<main id="page"><h1>Account</h1><p id="holder"><button id="edit">Edit</button></p>
  <p>Parcels go to this address.</p><button id="other">Other</button></main>`;

/** A correct modal over a backdrop, mounted in a portal while it is open. Each part can be swapped for a faulty one. */
export const modalPage = ({
  attributes = ROLE,
  content = `<h2>Edit address</h2><button id="done">Done</button>`,
  markup = `<div style="${COVER}"><div id="box" tabindex="-1" ${attributes} style="${PANEL}">${content}</div></div>`,
  onOpen = "page.inert = true; (box.querySelector('input, button') ?? box).focus();",
  onClose = "edit.focus();",
  onEscape = "hide();",
  more = "",
} = {}) => `${PAGE}<div id="portal"></div><template id="parts">${markup}</template>
  <script>
    function show() { portal.append(parts.content.cloneNode(true)); ${onOpen} }
    function hide() { portal.replaceChildren(); page.inert = false; ${onClose} }
    holder.onclick = show;
    portal.onclick = (event) => event.target.id === "done" && hide();
    addEventListener("keydown", (event) => { if (event.key === "Escape" && portal.firstChild) { ${onEscape} } });
  </script>${more}`;

export const nativePage = (attributes: string, content = `<button onclick="box.close()">Done</button>`, more = "") =>
  `${PAGE}<dialog id="box" ${attributes}>${content}</dialog><script>edit.onclick = () => box.showModal();</script>${more}`;

/** The dialog is in a closed shadow root, and its button is slotted in. */
export const shadowPage = ({ attributes = ROLE, onOpen = "done.focus();", onClose = "edit.focus();" } = {}) => `
  ${PAGE}<x-modal id="host"><button id="done">Done</button></x-modal>
  <script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = '<div hidden style="${COVER}"><div ${attributes} style="${PANEL}"><h2>Edit address</h2><slot></slot></div></div>';
    edit.onclick = () => { root.firstChild.hidden = false; ${onOpen} };
    done.onclick = () => { root.firstChild.hidden = true; ${onClose} };
    host.addEventListener("keydown", (event) => event.key === "Escape" && done.click());
  </script>`;

/** A banner that calls itself modal, and leaves the page in use. */
export const BANNER_PAGE = `${PAGE}
  <div role="dialog" aria-modal="true" aria-label="Cookies" style="position: fixed; inset: auto 0 0; background: white">
    We use cookies. <button>Accept</button></div>`;

export const CLOCK = `<script>setInterval(() => { if (window.clock) clock.textContent = "Time " + Date.now(); }, 100);</script>`;

export const SPINNER = `<style>@keyframes spin { to { rotate: 1turn } }</style>
  <div style="width: 30px; height: 30px; border-top: 3px solid; animation: spin 1s infinite"></div>`;

/** A correct lightbox. Each picture gets a new slide, and focus goes back to the thumbnail of the last. */
export const galleryPage = () => `
  <main id="page"><h1>Ferns</h1><p>Two of our own.</p>
    <a href="#1">${picture('alt="Bracken"')}</a><a href="#2">${picture('alt="Maidenhair"')}</a></main>
  <div id="box" role="dialog" aria-label="Gallery" tabindex="-1" hidden style="${COVER}">
    <div id="stage" style="position: absolute; inset: 0"></div>
    <button id="next" style="position: absolute; top: 50%; right: 0">Next</button><p id="count" role="status"></p></div>
  <script>
    const links = [...document.links];
    let shown;
    function slide(index) {
      shown = index;
      stage.innerHTML = '<div style="position: absolute; inset: 0">' + links[index].innerHTML + "</div>";
      count.textContent = index + 1 + " of 2";
    }
    links.forEach((link, i) => (link.onclick = () => { box.hidden = false; page.inert = true; slide(i); box.focus(); return false; }));
    next.onclick = () => slide(1 - shown);
    box.onkeydown = ({ key }) => { if (key === "Escape") { box.hidden = true; page.inert = false; links[shown].focus(); } };
  </script>`;
