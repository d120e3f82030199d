/**
 * Records with an `id`, in an IndexedDB database of their own. Every call rejects if storage is
 * blocked or full. Private windows refuse Blobs, so a record holds a file as an ArrayBuffer.
 * @template {{ id: string }} Kept
 * @param {string} databaseName
 * @param {string} storeName
 */
export function openRecords(databaseName, storeName) {
  /**
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest} ask
   */
  async function transact(mode, ask) {
    /** @type {IDBDatabase} */
    const database = await new Promise((resolve, reject) => {
      const opening = indexedDB.open(databaseName, 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore(storeName, { keyPath: "id" });
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(storeName, mode);
      const request = ask(transaction.objectStore(storeName));
      // A full disk fails the transaction, after the request has succeeded.
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close());
  }

  return {
    /** @type {() => Promise<Kept[]>} In order of id. */
    list: () => transact("readonly", (store) => store.getAll()),
    /** @type {(id: string) => Promise<Kept | undefined>} */
    get: (id) => transact("readonly", (store) => store.get(id)),
    /** @type {(kept: Kept) => Promise<void>} */
    put: (kept) => transact("readwrite", (store) => store.put(kept)),
    /** @type {(id: string) => Promise<void>} */
    delete: (id) => transact("readwrite", (store) => store.delete(id)),
  };
}

/** @type {Set<unknown>} */
const atRisk = new Set();
/** @param {Event} event */
const askFirst = (event) => event.preventDefault();

/**
 * Has the browser ask before the page is left, while any work is in memory alone. The listener is
 * there only then, since it keeps a page out of Firefox's back/forward cache.
 * @param {unknown} work
 * @param {boolean} isUnsaved
 */
export function markUnsaved(work, isUnsaved) {
  if (isUnsaved) atRisk.add(work);
  else atRisk.delete(work);
  if (atRisk.size) addEventListener("beforeunload", askFirst);
  else removeEventListener("beforeunload", askFirst);
}
