/** Long enough for a browser that asks before it saves. */
const BLOB_KEPT_MS = 60_000;

/** Without a name, the server's is used. */
export function saveUrl(href: string, filename = ''): void {
  Object.assign(document.createElement('a'), { href, download: filename }).click();
}

export function saveText(filename: string, mediaType: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: mediaType }));
  saveUrl(url, filename);
  setTimeout(() => URL.revokeObjectURL(url), BLOB_KEPT_MS);
}

/** Every page of a paged reply. */
export async function allPages<Page extends { cursor: string | null }>(
  load: (cursor: string | undefined) => Promise<Page>,
): Promise<[Page, ...Page[]]> {
  const pages: [Page, ...Page[]] = [await load(undefined)];
  for (let { cursor } = pages[0]; cursor !== null;) {
    const page = await load(cursor);
    pages.push(page);
    cursor = page.cursor;
  }
  return pages;
}
