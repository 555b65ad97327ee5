// Sends a file or a pasted text to the library.
import { isPassing, Refusal } from '../../protocol/refusal';
import type { Reply } from '../../protocol/types';
import { client } from '../../services/client';

const MOST_BYTES = 16 * 1024 * 1024;
const TRIES = 5;
const RETRY_MS = 1_000;

/** For a request that is safe to repeat. */
async function patiently<T>(ask: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    await client.state.until(({ link }) => link === 'online');
    try {
      return await ask();
    } catch (error) {
      if (tries === TRIES || !isPassing(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  const refuse = (detail: string) => new Refusal({ code: 'bad_request', detail });
  if (file.size > MOST_BYTES) throw refuse('file_too_large');
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(refuse('file_unreadable')));
  if (buffer.byteLength === 0) throw refuse('file_empty');
  return new Uint8Array(buffer);
}

/** Gives the upload's id. `onSent` gets the share that has arrived, from 0 to 1. */
export async function uploadFile(file: Blob, onSent?: (share: number) => void): Promise<string> {
  const bytes = await bytesOf(file);
  const { upload_id, chunk_bytes } = await patiently(() => client.request('library.upload', { size: bytes.length }));
  for (let offset = 0; offset < bytes.length; offset += chunk_bytes) {
    const data = btoa(String.fromCharCode(...bytes.subarray(offset, offset + chunk_bytes)));
    const { received } = await patiently(() => client.request('library.chunk', { upload_id, offset, data }));
    onSent?.(received / bytes.length);
  }
  return upload_id;
}

export async function importRecords(
  source: File | string,
  isPrivate: boolean,
  onSent: (share: number) => void,
): Promise<Reply<'library.import'>> {
  const upload_id = await uploadFile(typeof source === 'string' ? new Blob([source]) : source, onSent);
  const filename = typeof source === 'string' ? undefined : source.name;
  return client.request('library.import', { upload_id, filename, private: isPrivate });
}
