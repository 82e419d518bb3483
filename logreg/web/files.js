// The reader's files. They stay in this browser, which all its tabs share, and go to Python on request.
import { element } from "./dom.js";
import { newId, quietly } from "./storage.js";

const PIECE_BYTES = 2 ** 21; // far below what one message to a server may hold
const HOUR_MS = 3600 * 1000;
const KEPT_MS = 7 * 24 * HOUR_MS; // after a tab last had the file
const IN_USE = "logreg:files";

// `ids` lists the files of this visit, and grows as the reader picks more.
export function createFiles(ids) {
  const blobs = new Map();

  // No tab can know what another still needs, so a file is only ever deleted by age.
  function tidy() {
    if (!quietly(() => localStorage.getItem(IN_USE))) return; // spares most visitors the database's start-up
    return inDatabase((contents, times) => {
      for (const id of ids) times.put(Date.now(), id);
      const walk = times.openCursor();
      walk.onsuccess = () => {
        const cursor = walk.result;
        if (cursor?.value < Date.now() - KEPT_MS) for (const store of [contents, times]) store.delete(cursor.key);
        cursor?.continue();
      };
      return walk;
    });
  }
  tidy();
  setInterval(tidy, HOUR_MS);

  return {
    // The content is copied, because a `File` stops working when it is saved again on disk.
    async keep(file) {
      const [id, content] = [newId(), await file.arrayBuffer()];
      blobs.set(id, new Blob([content]));
      ids.push(id);
      quietly(() => localStorage.setItem(IN_USE, "yes"));
      const kept = await inDatabase((contents, times) => {
        times.put(Date.now(), id);
        return contents.put(content, id);
      });
      return { file: id, kept: Boolean(kept) };
    },
    async piece({ file, offset }) {
      if (!blobs.has(file)) {
        const content = await inDatabase((contents) => contents.get(file));
        if (!content) return { file, offset, base64: null };
        blobs.set(file, new Blob([content]));
      }
      const blob = blobs.get(file);
      return { file, offset, size: blob.size, base64: await toBase64(blob.slice(offset, offset + PIECE_BYTES)) };
    },
  };
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function toBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

// The result of the request that `use` makes, or null if the browser refuses.
function inDatabase(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("logreg", 2);
    opening.onupgradeneeded = () => {
      const database = opening.result;
      for (const name of [...database.objectStoreNames]) database.deleteObjectStore(name);
      for (const name of ["contents", "times"]) database.createObjectStore(name);
    };
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(["contents", "times"], "readwrite");
      const request = use(transaction.objectStore("contents"), transaction.objectStore("times"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);
}
