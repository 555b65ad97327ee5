import { render } from 'preact';
import { followAccount } from './app/account';
import { startAlerts } from './app/alerts';
import { App } from './app/app';
import { restoreLanguage } from './app/language';
import { lookForTwinTabs } from './app/twin-tabs';

restoreLanguage();
startAlerts();
followAccount();
lookForTwinTabs();

const root = document.getElementById('app');
if (root) render(<App />, root);
