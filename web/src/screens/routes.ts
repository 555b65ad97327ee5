// Every screen, each loaded when it is first shown. The build reads this table too, so it imports nothing that needs a DOM.
import type { Route } from '../app/routes';
import { HALL_ROUTES } from './hall-routes';

export const ROUTES: Route[] = [
  { path: '/', load: async () => (await import('./lobby/lobby-screen')).LobbyScreen },
  { path: '/room/:id', desk: true, load: async () => (await import('./room/room-screens')).TableScreen },
  { path: '/watch/:id', desk: true, load: async () => (await import('./room/room-screens')).WatchScreen },
  { path: '/create', load: async () => (await import('./create/create-screen')).CreateScreen },
  { path: '/online', load: async () => (await import('./online/online-screen')).OnlineScreen },
  {
    path: '/settings',
    standalone: true,
    load: async () => (await import('./settings/settings-screen')).SettingsScreen,
  },
  { path: '/more', load: async () => (await import('./settings/more-screen')).MoreScreen },
  ...HALL_ROUTES,
];
