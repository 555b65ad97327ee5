import { Link } from '../components/link';
import { paths } from '../services/routes';
import { site, siteName } from '../services/site';
import { texts } from '../texts/texts';
import * as css from './footer.module.css';

/** What the operator has to say at the foot of each page, if anything. */
export function Footer() {
  const { footer, links = [], contact, terms, privacy } = site;
  const t = texts();
  const parts = [
    footer && <span>{footer}</span>,
    ...links.map(({ text, url }) => (
      <a key={url} href={url} target="_blank" rel="noreferrer">
        {text}
      </a>
    )),
    contact && <span>{t.contact(contact)}</span>,
    terms && <Link to={paths.terms}>{t.terms}</Link>,
    privacy && <Link to={paths.privacy}>{t.privacy}</Link>,
  ].filter(Boolean);
  return (
    <>
      <p class={css.printedName}>{siteName()}</p>
      {parts.length > 0 && <footer class={css.footer}>{parts}</footer>}
    </>
  );
}
