/** Files of the extension that a driven tab runs in the main world of every frame, before the page's own scripts. */
export const PAGE_SCRIPTS: string[] = ["/page-hook.js"];
