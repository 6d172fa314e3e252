// Makes the site an app: on the home screen, offline, and in the list of those that take shared pictures.

/** @param {Promise<unknown>} downloaded */
export async function install(downloaded) {
  for (const [rel, href] of [
    ["manifest", "manifest.json"],
    ["apple-touch-icon", "icon-192.png"],
  ])
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  await downloaded;
  // A private window may refuse. The site then works online only.
  await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** Takes the files that service-worker.js has put aside. @param {(files: File[]) => unknown} addFiles */
export async function takeSharedFiles(addFiles) {
  const cacheName = `gridlift shared ${new URL(".", import.meta.url)}`;
  if (!(await caches.has(cacheName).catch(() => false))) return;
  const cache = await caches.open(cacheName);
  for (const request of await cache.keys()) {
    const form = await (await cache.match(request))?.formData();
    // Of two tabs, only one succeeds in deleting it.
    if (!form || !(await cache.delete(request))) continue;
    const files = form.getAll("files").filter((file) => file instanceof File);
    const text = [...new Set([form.get("text"), form.get("url")])].join("\n").trim();
    if (files.length || text) addFiles(files.length ? files : [new File([text], "shared.txt")]);
  }
}
