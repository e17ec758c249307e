import { notice } from "./intercept.ts";

/** Removing one of these might log the user out. */
const CREDENTIAL = /token|auth|sess|jwt|csrf|xsrf|sid\b/i;

/**
 * Notes the cookies that the page's scripts create in answer to our keys, such as a consent banner's, and returns the
 * function that removes them. A cookie that existed before is never touched, whatever is written to it.
 */
export function followNewCookies(hasBegun: () => boolean): () => void {
  const descriptor = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  const expiries: string[] = [];
  notice(descriptor, "set", (_, [assignment]) => {
    const [pair = "", ...attributes] = String(assignment).split(";");
    const name = pair.split("=")[0]?.trim() ?? "";
    if (!hasBegun() || CREDENTIAL.test(name) || `; ${document.cookie}`.includes(`; ${name}=`)) return;
    const scope = attributes.filter((attribute) => !/^\s*(expires|max-age)\s*=/i.test(attribute));
    expiries.push([`${name}=`, ...scope, "max-age=0"].join(";"));
  });
  if (descriptor) Object.defineProperty(Document.prototype, "cookie", descriptor);
  return () => {
    for (const expiry of expiries.splice(0)) Reflect.set(document, "cookie", expiry);
  };
}
