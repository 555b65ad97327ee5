import { render } from 'preact';
import { followAccount } from './app/account';
import { startAlerts } from './app/alerts';
import { App } from './app/app';
import { followPreferences } from './app/appearance';
import { offerInstallation } from './app/install';
import { restoreLanguage } from './app/language';
import { lookForTwinTabs } from './app/twin-tabs';
import { followServerVersion } from './app/updates';

restoreLanguage();
followPreferences();
followAccount();
followServerVersion();
startAlerts();
lookForTwinTabs();
offerInstallation();

const root = document.getElementById('app');
if (root) render(<App />, root);
