/** Any other address in an imported bundle would make the panel or the viewer send a request. */
export const isPicture = (source: string | undefined): boolean => source?.startsWith("data:image/") ?? false;
