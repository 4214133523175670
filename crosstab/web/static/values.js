// Settings as a prize file holds them.
export const each = (value) => [value ?? []].flat();

// A file's id stands for its bytes.
const written = (value) => JSON.stringify(value, (key, own) => (key === "bytes" ? undefined : own));

export const isSame = (one, other) => written(one) === written(other);

export const parts = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

// Without case and accents.
export const fold = (text) => String(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const isEmpty = (value) =>
  value === undefined || value === "" || (value instanceof Object && !Object.keys(value).length);

// Only the changed keys are rewritten, so a loaded file loses nothing. An emptied key goes.
export function changed(table, changes) {
  const entries = Object.entries({ ...table, ...changes });
  const stays = ([key, value]) => !(Object.hasOwn(changes, key) && isEmpty(value));
  return Object.fromEntries(entries.filter(stays));
}

export const without = (table, keys) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));

export const idsOf = (list) => list.map(({ id }) => id);

const isTable = (value) => value?.constructor === Object;
const hasIds = (value) => Array.isArray(value) && value.every((one) => one.id);
const byId = (list) => Object.fromEntries(list.map((one) => [one.id, one]));

// What two have each made of `base`. Where both changed the same setting, ours holds.
export function merged(base, ours, theirs) {
  if (isSame(base, theirs)) return ours;
  if (isSame(base, ours)) return theirs;
  const all = [base, ours, theirs];
  if (all.every(hasIds)) return Object.values(merged(...all.map(byId)));
  if (!isTable(ours) || !isTable(theirs)) return ours;
  const keys = Object.keys({ ...ours, ...theirs });
  const entries = keys.map((key) => [key, merged(base?.[key], ours[key], theirs[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
