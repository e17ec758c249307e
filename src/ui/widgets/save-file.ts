/** Long enough for the browser to have taken the file, a Save As box included. */
const KEEP_MS = 60_000;

/** Gives the name back, for telling the user. */
export function saveFile(name: string, content: BlobPart): string {
  const link = document.createElement("a");
  // With any other type, the browser may change the name's ending to suit it.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
  return name;
}
