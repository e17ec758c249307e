/** A screenshot is a data URL in memory, and a file in a bundle. */
import type { Bytes } from "./archive.ts";

const JPEG_PREFIX = "data:image/jpeg;base64,";

export function jpegBytes(dataUrl: string): Bytes | undefined {
  if (!dataUrl.startsWith(JPEG_PREFIX)) return undefined;
  const binary = atob(dataUrl.slice(JPEG_PREFIX.length));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

export const jpegDataUrl = (bytes: Bytes): string =>
  JPEG_PREFIX + btoa(bytes.reduce((binary, byte) => binary + String.fromCharCode(byte), ""));
