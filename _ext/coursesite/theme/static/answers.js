// Saved answers: one localStorage entry for each cell, so that two tabs never overwrite each
// other's cells. docs/architecture.md gives the format, which every later release must read.
const answers = (() => {
  const PREFIX = "simcourse:";
  const VERSION = 1;
  const unsaved = new Map(); // what the browser refused, kept until the page closes

  const read = (key) => {
    try {
      const entry = unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
      return typeof entry?.code === "string" ? entry : null;
    } catch {
      return null;
    }
  };

  /** Save some fields of an entry, and return whether the browser kept them. */
  const write = (key, fields) => {
    const entry = { version: VERSION, passed: false, ...read(key), ...fields };
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(entry));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, entry);
    }
    return !unsaved.has(key);
  };

  /** Call back when another tab may have changed an entry. */
  const watch = (key, callback) => {
    addEventListener("storage", (event) => event.key === PREFIX + key && callback());
    addEventListener("pageshow", (event) => event.persisted && callback());
  };

  return { read, write, watch };
})();
