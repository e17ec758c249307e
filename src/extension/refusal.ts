import browser from "webextension-polyfill";

const STORES =
  /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore|microsoftedge\.microsoft\.com\/addons|addons\.mozilla\.org)(\/|$)/;

/** Why no extension can work on the page at this URL, if none can. Without the URL, the browser is hiding it from us. */
export async function refusalOf(url: string | undefined): Promise<string | undefined> {
  if (url && !URL.canParse(url)) return `"${url}" is not a URL.`;
  if (url && STORES.test(url)) return "The browser does not let extensions work on its extension store.";
  if (url?.startsWith("file:")) {
    if (await browser.extension.isAllowedFileSchemeAccess()) return undefined;
    return 'This is a local file. Turn on "Allow access to file URLs" in the extension\'s details, or serve it over HTTP.';
  }
  if (url && /^https?:/i.test(url)) return undefined;
  return "The browser does not let extensions work on its own pages, or on those of other extensions. Open a web page.";
}
