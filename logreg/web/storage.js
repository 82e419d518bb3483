// Browsers may deny storage, above all in iframes. The app then works on, with a shorter memory.
export function quietly(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// `crypto.randomUUID` does not exist on plain http.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((each) => each.toString(36)).join("");
