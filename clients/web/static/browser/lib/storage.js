/** What this device remembers. Where storage is refused, it lasts as long as the page. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`blacklady.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`blacklady.${key}`);
    else localStorage.setItem(`blacklady.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
