// The state is kept in the browser's own database, and shared by all tabs of this address.
import { isBlank, restore, state, whenChanged } from "./state.js";

const STORE = "work";
const otherTabs = new BroadcastChannel("crosstab");
let database;
let filesKept; // they may be large, and are written only when they change

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("crosstab", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return result(request);
}

async function read() {
  const store = database.transaction(STORE).objectStore(STORE);
  const requests = [store.get("files"), store.get("settings")];
  const [files = [], settings] = await Promise.all(requests.map(result));
  filesKept = files;
  restore({ ...settings, files });
}

function write() {
  const { files, ...settings } = state;
  const transaction = database.transaction(STORE, "readwrite");
  const store = transaction.objectStore(STORE);
  if (isBlank()) {
    store.clear();
  } else {
    if (files !== filesKept) store.put(files, "files");
    store.put(settings, "settings");
  }
  filesKept = files;
  transaction.commit(); // at once, since a reload may follow
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

// `tell` hears whether the work is safe.
export async function keepInBrowser(tell) {
  try {
    database = await open();
    await read();
  } catch {
    restore({});
    tell(false);
    return;
  }
  whenChanged(async (cause) => {
    if (cause === "restored") return;
    try {
      await write();
      otherTabs.postMessage("changed");
      tell(true);
    } catch {
      filesKept = null;
      tell(false);
    }
  });
  otherTabs.onmessage = read;
  addEventListener("pageshow", ({ persisted }) => persisted && read());
}
