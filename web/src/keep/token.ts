const key = "petri.token";

/**
 * The secret that lets this page use the engine of `petri serve --native`, or else nothing. It is
 * moved from the address into storage, so that a copied address does not give it away, and links
 * that are opened in other tabs can use it.
 */
function takeToken(): string | undefined {
  if (!document.querySelector("meta[name=petri-native]")) return undefined;
  const address = new URL(location.href);
  const given = address.searchParams.get("token");
  try {
    if (given === null) return localStorage.getItem(key) ?? "";
    localStorage.setItem(key, given);
    // The other parameters stay just as they were written.
    address.search = address.search.replace(/[?&]token=[^&]*/, "").replace(/^&/, "");
    history.replaceState(history.state, "", address);
  } catch {
    // With no storage, it stays in the address, and a reload still works.
  }
  return given ?? "";
}

const token = typeof document === "undefined" ? undefined : takeToken();

export function withToken(path: string): string {
  return token === undefined ? path : `${path}?token=${encodeURIComponent(token)}`;
}

/** Of the native engine's WebSocket. Empty if the server has none. */
export const nativeAddress = token === undefined ? "" : withToken(`ws://${location.host}/session`);
