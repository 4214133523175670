// Settings as a prize file holds them.
export const each = (value) => [value ?? []].flat();

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const parts = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

// Without case and accents.
export const fold = (text) => String(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const isEmpty = (value) =>
  value === undefined || value === "" || (typeof value === "object" && !Object.keys(value).length);

// Only the changed keys are rewritten, so a loaded file loses nothing. An emptied key goes.
export function changed(table, changes) {
  const entries = Object.entries({ ...table, ...changes });
  const stays = ([key, value]) => !(Object.hasOwn(changes, key) && isEmpty(value));
  return Object.fromEntries(entries.filter(stays));
}

export const without = (table, keys) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
