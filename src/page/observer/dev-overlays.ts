/** What development servers and their toolbars add to a page. None of it ships to the page's users. */
export const DEV_OVERLAYS = [
  "nextjs-portal, [data-nextjs-dev-overlay], #__next-build-watcher, #__next-prerender-indicator",
  "vite-error-overlay, vite-plugin-checker-error-overlay, rsbuild-error-overlay",
  "#webpack-dev-server-client-overlay, #rspack-dev-server-client-overlay, #react-refresh-overlay",
  "astro-dev-toolbar, astro-dev-overlay, gatsby-fast-refresh, vercel-live-feedback, #__bs_notify__",
  "#nuxt-devtools-container, #__vue-devtools-container__, #vue-inspector-container, #svelte-inspector-host",
  ".tsqd-parent-container, #djDebugRoot, #djDebug, .sf-toolbar, .phpdebugbar",
].join();

/** Until the signal aborts, they take no Tab stop and cover no control. */
export function hideDevOverlays(signal: AbortSignal): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${DEV_OVERLAYS} { display: none !important }`);
  document.adoptedStyleSheets.push(sheet);
  signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}
