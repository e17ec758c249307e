import { computed, signal } from "@preact/signals";
import { siteOf } from "../../../extension/preferences.ts";

/** The tab that DevTools inspects, or that the popup was opened over. */
export const tabId = signal(-1);

/** Empty where the browser hides the page from extensions. */
export const pageUrl = signal("");

export const site = computed(() => siteOf(pageUrl.value));
