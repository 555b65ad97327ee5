import type { Route } from '../app/routes';

export const HALL_ROUTES: Route[] = [
  { path: '/history', load: async () => (await import('./history/history-screen')).HistoryScreen },
  { path: '/replay/:id', desk: true, load: async () => (await import('./replay/replay-screens')).ReplayScreen },
  {
    path: '/s/:id',
    desk: true,
    standalone: true,
    load: async () => (await import('./replay/replay-screens')).SharedScreen,
  },
];
