// Each event is kept by itself in the browser's own database, which all tabs share.
import { EMPTY, absorb, isBlank, state } from "./state.js";
import { isSame, merged, without } from "./values.js";

// "events" has each one's state, and "contents" its files' bytes, which are written only once.
const STORES = ["events", "contents"];
const otherTabs = new BroadcastChannel("crosstab events");
const agreed = new Map(); // by id: an event as this tab last read or wrote it
const latest = new Map(); // and as this tab would have it
let database;
let hooks;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const finished = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

function open(name, stores) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => stores.map((store) => request.result.createObjectStore(store));
  return result(request);
}

async function read(transaction, id) {
  const record = await result(transaction.objectStore("events").get(id));
  if (!record) return null;
  const withBytes = async (file) => {
    const known = latest.get(id)?.files.find((own) => own.id === file.id)?.bytes;
    const bytes = known ?? (await result(transaction.objectStore("contents").get([id, file.id])));
    return { ...file, bytes };
  };
  return { ...record.event, files: await Promise.all(record.event.files.map(withBytes)) };
}

function write(transaction, event, stored) {
  const [events, contents] = STORES.map((name) => transaction.objectStore(name));
  const notIn = (files, others) => files.filter(({ id }) => !others.some((one) => one.id === id));
  for (const { id } of notIn(stored.files, event.files)) contents.delete([event.id, id]);
  for (const { id, bytes } of notIn(event.files, stored.files)) contents.put(bytes, [event.id, id]);
  const files = event.files.map((file) => without(file, ["bytes"]));
  if (isBlank(event)) events.delete(event.id);
  else events.put({ event: { ...event, files }, changed: new Date() }, event.id);
}

// Writes this tab's changes to an event and takes in those of other tabs, in one go.
async function exchange(id) {
  const transaction = database.transaction(STORES, "readwrite");
  const blank = { ...EMPTY, id };
  const stored = await read(transaction, id);
  const [base, ours] = [agreed.get(id) ?? blank, latest.get(id)];
  const next = stored ? merged(base, ours, stored) : ours;
  const isRemovedElsewhere = !stored && !isBlank(ours) && isSame(base, ours);
  if (isRemovedElsewhere) {
    for (const known of [agreed, latest]) known.set(id, blank);
    return id === state.id && hooks.onRemoved();
  }
  agreed.set(id, next);
  latest.set(id, next);
  if (!isSame(next, ours)) absorb(ours, next);
  if (isSame(next, stored ?? blank)) return;
  try {
    write(transaction, next, stored ?? blank);
    await finished(transaction);
  } catch (error) {
    agreed.set(id, base);
    throw error;
  }
  otherTabs.postMessage(id);
  hooks.onWritten();
}

// Keeps an event as it is now. A blank one is removed.
export async function keep(event) {
  latest.set(event.id, event);
  try {
    await exchange(event.id);
    hooks.onKept(true);
  } catch {
    hooks.onKept(false);
  }
}

// The event with this id as it is now, or null.
export async function kept(id) {
  await keep(latest.get(id) ?? { ...EMPTY, id });
  return isBlank(latest.get(id)) ? null : latest.get(id);
}

// Each kept `event` with the time when it was `changed`, the last first. The files have no bytes.
export async function recent() {
  if (!database) return [];
  const records = await result(database.transaction("events").objectStore("events").getAll());
  return records.sort((one, other) => other.changed - one.changed);
}

// Release 1.1.0 kept one piece of work, and one way of reading for all its files.
export async function moveEarlierWork() {
  const earlier = await open("crosstab", ["work"]);
  const store = (mode) => earlier.transaction("work", mode).objectStore("work");
  const [files = [], settings] = await Promise.all(
    ["files", "settings"].map((key) => result(store().get(key))),
  );
  if (!settings) return null;
  const ofReading = ["section", "rating_column", "columns", "marks", "notation", "encoding"];
  const options = without(settings.options, ofReading);
  const reading = without(settings.options, Object.keys(options));
  const moved = (file) => (file.role === "list" ? file : { ...file, reading });
  const id = files[0]?.id ?? crypto.randomUUID();
  latest.set(id, { ...settings, id, options, files: files.map(moved) });
  await exchange(id);
  await result(store("readwrite").clear());
  return id;
}

// `onKept` hears whether the work is safe, `onWritten` of a change to any event by any tab, and
// `onRemoved` that another tab has removed the one in hand.
export async function startKeeping(given) {
  hooks = given;
  database = await open("crosstab events", STORES);
  otherTabs.onmessage = ({ data: id }) => (id === state.id ? keep(state) : hooks.onWritten());
  // A tab that slept has missed the messages.
  document.addEventListener("visibilitychange", () => keep(state).then(hooks.onWritten));
}
