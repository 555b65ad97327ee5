import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { defineTexts, language } from '../../texts/texts';
import * as css from './releases.module.css';

const words = defineTexts(
  { title: 'Version history', current: 'This version' },
  { title: '版本记录', current: '当前版本' },
);

export function ReleasesScreen() {
  const { value, error } = useFetched(() => client.request('site.releases', {}));
  if (!value) return <Awaited error={error} />;
  const w = words();
  return (
    <Page title={w.title} width="narrow">
      {value.releases.map(({ version, notes, notes_zh }, index) => {
        const chinese = language.value === 'zh' && notes_zh.length > 0 ? notes_zh : null;
        return (
          <Card key={version} title={version} actions={index === 0 && <span class="tag">{w.current}</span>}>
            <ul class={css.notes} lang={chinese ? undefined : 'en'}>
              {(chinese ?? notes).map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </Card>
        );
      })}
    </Page>
  );
}
