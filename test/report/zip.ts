/** Another zip library than the product's, as a user's own tools would be. */
import { unzipSync } from "fflate";

export { zipSync } from "fflate";

export const unzip = (zip: Uint8Array): Record<string, Buffer> =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes)]));

/** The paths of the files that hold this text, in any case. */
export const filesWith = (zip: Uint8Array, text: string) =>
  Object.entries(unzip(zip))
    .filter(([, bytes]) => bytes.toString().toLowerCase().includes(text.toLowerCase()))
    .map(([path]) => path);
