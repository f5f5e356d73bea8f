// A position in the address. The part after `#` holds the whole play, so a link needs no memory on the server.

const PREFIX = "#v1=";

export function fragment(state) {
  const bytes = new TextEncoder().encode(JSON.stringify(state));
  return PREFIX + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The state in the address, or null if there is none. */
export function linked() {
  if (location.hash.length <= 1) return null;
  try {
    if (!location.hash.startsWith(PREFIX)) throw new Error();
    const bytes = Uint8Array.from(atob(decodeURIComponent(location.hash.slice(PREFIX.length))), (c) => c.charCodeAt(0));
    const { title, sitting, look } = JSON.parse(new TextDecoder().decode(bytes));
    return { title: String(title), sitting, look };
  } catch {
    throw new Error("this link is cut short, or comes from another version of posgame");
  }
}
