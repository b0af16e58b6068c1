/** Has the service worker keep this release's table. There is none on plain http. */

export async function installWorker() {
  const { worker } = document.documentElement.dataset;
  if (!worker || !("serviceWorker" in navigator)) return;
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  // Each release has its own address, so the browser need not ask for changes with every page.
  await navigator.serviceWorker.register(worker, { scope: "/", updateViaCache: "all" }).catch(() => null);
}

export const canOpenOffline = () => Boolean(navigator.serviceWorker?.controller);
