import { Card, Page } from '../../components/page';
import { texts } from '../../texts/texts';
import { SettingsFields } from './settings-fields';

export function SettingsScreen() {
  return (
    <Page title={texts().settings} width="form">
      <Card>
        <SettingsFields />
      </Card>
    </Page>
  );
}
