import { render } from 'preact';
import { startAlerts } from './app/alerts';
import { App } from './app/app';
import { followPreferences } from './app/appearance';
import { Embedded } from './app/embedded';
import { followServerVersion } from './app/updates';
import { followAccount } from './services/account';
import { stopClocksWithServer } from './services/clock-time';
import { offerInstallation } from './services/install';
import { followInvites } from './services/invites';
import { restoreLanguage } from './services/language';
import { followOwnTournaments } from './services/own-tournaments';
import { isEmbedded } from './services/site';
import { guardTaps } from './services/tap-guard';
import { lookForTwinTabs } from './services/twin-tabs';
import { followResults } from './services/unseen-result';

restoreLanguage();
followPreferences();
stopClocksWithServer();
if (!isEmbedded) {
  followAccount();
  followInvites();
  followResults();
  followOwnTournaments();
  followServerVersion();
  startAlerts();
  lookForTwinTabs();
  offerInstallation();
}

const root = document.getElementById('app');
if (root) {
  guardTaps(root);
  render(isEmbedded ? <Embedded url={new URL(location.href)} /> : <App />, root);
}
