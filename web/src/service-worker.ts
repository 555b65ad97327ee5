// Lets an installed client open without a network. A page always comes from the server if that answers.

/** The page and what it needs at once; given by the build. */
declare const SHELL: string[];

// The DOM's types, which the rest of the client needs, do not go together with a worker's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const CACHE = SHELL.join();

async function keepShell(): Promise<void> {
  await (await caches.open(CACHE)).addAll(SHELL);
  await self.skipWaiting();
}

async function dropEarlierShells(): Promise<void> {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

async function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

self.addEventListener('install', (event) => event.waitUntil(keepShell()));
self.addEventListener('activate', (event) => event.waitUntil(dropEarlierShells()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === 'navigate' && !pathname.startsWith('/api/')) {
    event.respondWith(fetch(request).catch(async () => (await kept('/')) ?? Response.error()));
  } else if (pathname !== '/' && SHELL.includes(pathname)) {
    event.respondWith(kept(pathname).then((response) => response ?? fetch(request)));
  }
});

export {};
