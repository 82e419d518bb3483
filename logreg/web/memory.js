// Keeps the scene through a reload or a server restart. The address holds it when it can; the tab's own
// storage always does. An upload is too big for that and never enters the address, so it goes to IndexedDB.
const DAY_MS = 24 * 3600 * 1000;
const embedded = window !== window.top;
// An iframe reloads with the address it was given, so there the memory belongs to that address.
const KEY = `logreg:${embedded ? new URLSearchParams(location.search).get("s") : ""}`;
let latest, requestedUpload;

export async function recall(view, reconnected) {
  await quietly(forgetOldUploads);
  if (view.fromLink && !reconnected && !embedded) return null;
  const saved = latest ?? (await quietly(() => JSON.parse(sessionStorage.getItem(KEY))));
  if (!saved) return null;
  const upload = saved.uploadId && (await quietly(() => withUploads((store) => store.get(saved.uploadId))));
  requestedUpload = upload ? saved.uploadId : null;
  return { ...saved, upload: upload?.token };
}

export function remember({ memory }, channel) {
  if (!memory) return;
  const { token, uploadId, upload, inAddress, longest } = memory;
  const replaced = latest?.uploadId;
  latest = { token, uploadId };
  quietly(() => sessionStorage.setItem(KEY, JSON.stringify(latest)));
  if (replaced && replaced !== uploadId) quietly(() => withUploads((store) => store.delete(replaced)));
  if (upload) quietly(() => withUploads((store) => store.put({ token: upload, time: Date.now() }, uploadId)));
  if (uploadId && uploadId !== requestedUpload) {
    requestedUpload = uploadId;
    channel.act("keep");
  }
  const address = new URL(location.href);
  address.searchParams.set("s", token);
  if (!inAddress || address.href.length > longest) address.searchParams.delete("s");
  if (!embedded && address.href !== location.href) quietly(() => history.replaceState(history.state, "", address));
}

function forgetOldUploads() {
  if (!localStorage.getItem("logreg:uploads")) return;
  return withUploads((store) => {
    const walk = store.openCursor();
    walk.onsuccess = () => {
      if (walk.result?.value.time < Date.now() - DAY_MS) walk.result.delete();
      walk.result?.continue();
    };
    return walk;
  });
}

function withUploads(use) {
  localStorage.setItem("logreg:uploads", "used"); // spares visitors without uploads the database's start-up
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("logreg");
    opening.onupgradeneeded = () => opening.result.createObjectStore("uploads");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("uploads", "readwrite");
      const request = use(transaction.objectStore("uploads"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

// Browsers may deny storage, above all in iframes. The app then works without a memory.
async function quietly(use) {
  try {
    return await use();
  } catch {
    return null;
  }
}
