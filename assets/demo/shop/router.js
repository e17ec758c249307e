/** Notes in the history entry where focus goes when the visitor comes back to it. */
export function goTo(hash, returnTo) {
  history.replaceState({ returnTo }, "");
  location.hash = hash;
}

export function startRouter(main, viewFor) {
  function show() {
    main.replaceChildren(viewFor(location.hash.slice(2).split("/")));
    const heading = main.querySelector("h1");
    heading.tabIndex = -1;
    document.title = `${heading.textContent} · Sill & Stem`;
    return heading;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#/"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(link.hash, link.dataset.returnTo ?? `${main.contains(link) ? "main" : "header"} a[href="${link.hash}"]`);
  });
  addEventListener("hashchange", () => {
    const heading = show();
    const left = history.state?.returnTo && document.querySelector(history.state.returnTo);
    (left || heading).focus();
  });
  show();
}
