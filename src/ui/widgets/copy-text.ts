/** DevTools does not grant `navigator.clipboard` to the frame of a panel. */
export function copyText(text: string): void {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) throw new Error("The browser did not allow copying. Try again.");
}
