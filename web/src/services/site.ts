// How this site presents itself. The server writes it into the page, so it shows before any connection.
import type { SiteIdentity } from '../protocol/types';
import { TABLES, texts } from '../texts/texts';

const given = document.querySelector<HTMLMetaElement>('meta[name=site]')?.content;

export const site = JSON.parse(given ?? '{}') as Partial<SiteIdentity>;

/** The program's own name is translated; an operator's is not. */
export function siteName(): string {
  return site.name === undefined || site.name === TABLES.zh.siteName ? texts().siteName : site.name;
}

/** Whether this page is one for other sites to frame. It then holds no login, and offers no action. */
export const isEmbedded = location.pathname.startsWith('/embed/');
