/** A page with the size and habits of an issue tracker: drop-downs that open on focus, modals, a toolbar and polling. */

const WORDS = "Amber Birch Cedar Delta Ember Fjord Grove Heath Inlet Juniper Kelp Larch".split(" ");

const links = (section: string, count: number): string =>
  WORDS.slice(0, count)
    .map((word) => `<a href="/${section}/${word}">${word} ${section}</a>`)
    .join(" ");

const dropDown = (name: string, items: number): string => `
  <div class="drop"><button aria-haspopup="menu" aria-expanded="false">${name}</button>
  <div role="menu" aria-label="${name}" hidden>${WORDS.slice(0, items)
    .map((word) => `<div role="menuitem" tabindex="-1">${word}</div>`)
    .join("")}</div></div>`;

const modal = (name: string, isNamed = true): string => `
  <button class="opener">${name}</button>
  <dialog ${isNamed ? `aria-label="${name}"` : ""}><form method="post" action="/write">
    <label>Reason <input name="reason"></label> <button formmethod="dialog">Cancel</button> <button>Save</button>
  </form></dialog>`;

const comment = (author: string): string => `
  <article><h2><a href="/people/${author}">${author}</a> commented</h2>${dropDown("React", 6)}${dropDown("More", 4)}
  ${"<p>Some <b>words</b> and <i>more</i> <span>words</span> <code>here</code></p>".repeat(60)}</article>`;

const toolbar = (): string =>
  `<div role="toolbar" aria-label="Format">${WORDS.map((word, i) => `<button type="button" tabindex="${i ? -1 : 0}">Add ${word}</button>`).join("")}</div>`;

/** The side bar's drop-downs leave focus nowhere when an item is chosen. */
const SCRIPT = `
  for (const drop of document.querySelectorAll(".drop")) {
    const [button, menu] = drop.children;
    const show = (open) => { menu.hidden = !open; button.ariaExpanded = open; };
    const close = () => { button.focus(); show(false); };
    button.onfocus = ({ relatedTarget }) => menu.contains(relatedTarget) || show(true);
    button.onclick = () => show(menu.hidden);
    drop.addEventListener("focusout", ({ relatedTarget }) => drop.contains(relatedTarget) || show(false));
    drop.onkeydown = (event) => {
      const { key, target } = event;
      const next = { ArrowDown: target === button ? menu.firstChild : target.nextSibling, ArrowUp: target.previousSibling }[key];
      if (next?.role === "menuitem") { event.preventDefault(); show(true); next.focus(); }
      if (key === "Escape") close();
      if (key === "Enter" && target !== button) { event.preventDefault(); drop.closest("aside") ? show(false) : close(); }
    };
  }
  for (const opener of document.querySelectorAll(".opener")) opener.onclick = () => opener.nextElementSibling.showModal();
  document.querySelector("[role=toolbar]").onkeydown = ({ key, target }) => {
    const next = target[{ ArrowRight: "nextSibling", ArrowLeft: "previousSibling" }[key]];
    if (next) { target.tabIndex = -1; next.tabIndex = 0; next.focus(); }
  };
  star.onclick = () => fetch("/write", { method: "POST" }).then(() => (star.textContent = "Unstar"));
  setInterval(() => fetch("/notifications"), 1500);`;

const STYLE = `
  main { display: grid; grid-template-columns: 3fr 1fr } .drop { display: inline-block; position: relative }
  [role=menu] { position: absolute; z-index: 1; background: white; border: solid; animation: fade 0.2s }
  aside .drop { display: block } aside [role=menu] { left: 50% } #upload { outline: 0 }
  @keyframes fade { from { opacity: 0 } }`;

export const APPLICATION = `<!doctype html><html lang="en"><title>Issue</title><style>${STYLE}</style>
  <header><nav aria-label="Site">${links("site", 8)}</nav>${dropDown("Create", 3)}${dropDown("Profile", 8)}</header>
  <nav aria-label="Project">${links("project", 12)} <button id="star">Star</button></nav>
  <main><div><h1>An issue</h1>${WORDS.slice(0, 5).map(comment).join("")}
    <form method="post" action="/write">${toolbar()}<textarea aria-label="Comment"></textarea>
    <button type="button" id="upload">Attach files</button> <button>Comment</button></form></div>
  <aside>${["Labels", "Milestone", "Projects", "Assignees"].map((name) => dropDown(name, 7)).join("")}
    ${links("related", 12)} ${modal("Estimate", false)}${modal("Add time")}${modal("Lock")}${modal("Move")}</aside></main>
  <footer>${links("about", 12)}${dropDown("Theme", 12)}</footer><script>${SCRIPT}</script>`;
