/** Long enough for a browser that asks before it saves. */
const BLOB_KEPT_MS = 60_000;

/** Without a name, the server's is used. */
export function saveUrl(href: string, filename = ''): void {
  Object.assign(document.createElement('a'), { href, download: filename }).click();
}

/** Browsers read GBK but don't write it, so this inverts their table. The server sends only characters in it. */
function gbkBytes(text: string) {
  const decoder = new TextDecoder('gbk');
  const pairs = new Map<string, number[]>();
  // Downwards, so that the first of two codes for a character stays.
  for (let lead = 0xfe; lead >= 0x81; lead--) {
    for (let trail = 0xfe; trail >= 0x40; trail--) pairs.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  }
  return Uint8Array.from(Array.from(text).flatMap((character) => pairs.get(character) ?? character.charCodeAt(0)));
}

/** In the charset that the media type names. */
export function saveText(filename: string, mediaType: string, text: string): void {
  const content = mediaType.endsWith('charset=gbk') ? gbkBytes(text) : text;
  const url = URL.createObjectURL(new Blob([content], { type: mediaType }));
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
