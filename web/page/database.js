// The browser's IndexedDB, as one store of records. `records.js` says what they hold.

const NAME = "gridlift";
const STORE = "records";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Does all of some work or none of it, and no other tab's work in between. It may wait only for the store's answers.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => Promise<T>} work
 */
export async function transact(mode, work) {
  // No version is asked for, so that a later release's database opens too.
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
  const database = await answerTo(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore(STORE)).catch((error) => {
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw error;
    });
    return (await Promise.all([working, ended]))[0];
  } finally {
    database.close();
  }
}

/** The keys that start with these parts. @param {...IDBValidKey} parts */
export const keysUnder = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);
