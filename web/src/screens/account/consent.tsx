import { paths } from '../../services/routes';
import { site } from '../../services/site';
import { texts } from '../../texts/texts';
import * as css from './account.module.css';

const PAGES = (['terms', 'privacy'] as const).filter((page) => site[page]);

export const needsConsent = PAGES.length > 0;

/** They open in another tab, so that a form keeps what was typed. */
export function LegalLinks() {
  return (
    <>
      {PAGES.map((page) => (
        <a key={page} class={css.legal} href={paths[page]} target="_blank">
          {texts()[page]}
        </a>
      ))}
    </>
  );
}
