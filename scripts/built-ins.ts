/** Keeps the scripts that run in the page's own world apart from what the page later assigns to a global name. */

import type { WxtHooks } from "wxt";

/**
 * Libraries put their own classes under these names. A class that the guard wraps and then constructs must not be among them,
 * since the script would get past its own wrapper.
 */
const NAMES = `Blob, Cache, CustomEvent, Document, Element, Event, Headers, Map, Navigation, Navigator, Node, Notification,
  Request, Response, Set, Storage, Symbol, URL, URLSearchParams, WeakMap, WeakSet, WebSocket, XMLHttpRequest`;

/** An async function gives the browser's own `Promise` also to a script that comes after the page's. */
const INTRO = `const { ${NAMES} } = globalThis, Promise = (async () => {})().constructor;`;

export const bindBuiltIns: WxtHooks["vite:build:extendConfig"] = (entrypoints, { build }) => {
  if (!build || !entrypoints.some(({ name }) => name.startsWith("page-"))) return;
  build.rollupOptions = { ...build.rollupOptions, output: { ...build.rollupOptions?.output, intro: INTRO } };
};
