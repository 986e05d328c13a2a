// Light or dark. The user's choice outlasts the page, where the browser lets it.

const KEY = "hlotext-theme";

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A notebook's frame has none.
  }
}

export function restoreTheme() {
  withStorage((storage) => {
    document.documentElement.style.colorScheme = storage.getItem(KEY) ?? "";
  });
}

export function toggleTheme() {
  const { style } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
  // One who goes back to the system's theme follows the system again.
  style.colorScheme = next === preferred ? "" : next;
  withStorage((storage) => storage.setItem(KEY, style.colorScheme));
}
