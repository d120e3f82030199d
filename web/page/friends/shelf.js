// Friends' sheets, kept in IndexedDB. Every call rejects if storage is blocked or full.

/** @typedef {{ id: string, name: string, png: ArrayBuffer }} Kept Private windows refuse Blobs. */

const STORE = "friends";

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("bunce", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    // A full disk fails the transaction, after the request has succeeded.
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export const shelf = {
  /** @type {() => Promise<Kept[]>} In order of id. */
  list: () => transact("readonly", (store) => store.getAll()),
  /** @type {(kept: Kept) => Promise<void>} */
  put: (kept) => transact("readwrite", (store) => store.put(kept)),
  /** @type {(id: string) => Promise<void>} */
  delete: (id) => transact("readwrite", (store) => store.delete(id)),
};
