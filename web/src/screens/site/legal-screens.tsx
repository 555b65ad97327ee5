import { Awaited, Notice } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { useLoaded } from '../../services/hooks';
import { fetchOk } from '../../services/http';
import { site } from '../../services/site';
import { texts } from '../../texts/texts';
import * as css from './site.module.css';

function TextPage({ title, url }: { title: string; url: string }) {
  const { value, error } = useLoaded(async () => (await fetchOk(url)).text(), true);
  if (value === undefined) return <Awaited error={error} />;
  return (
    <Page title={title} width="narrow">
      <Card>
        <p class={css.text}>{value}</p>
      </Card>
    </Page>
  );
}

export function TermsScreen() {
  return site.terms ? <TextPage title={texts().terms} url={site.terms} /> : <Notice text={texts().noSuchPage} />;
}

export function PrivacyScreen() {
  return site.privacy ? <TextPage title={texts().privacy} url={site.privacy} /> : <Notice text={texts().noSuchPage} />;
}
