/** Under it, the extension's session storage keeps what was typed in a tab. */
export const secretsKey = (tabId: number): string => `secrets:${tabId}`;
