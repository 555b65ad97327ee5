// Every screen, each loaded when it is first shown. The build reads this table too, so it imports nothing that needs a DOM.
import type { Route } from '../services/routes';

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
  { path: '/login', load: async () => (await import('./account/login-screen')).LoginScreen },
  { path: '/register', load: async () => (await import('./account/register-screen')).RegisterScreen },
  { path: '/forgot', load: async () => (await import('./account/forgot-screen')).ForgotScreen },
  { path: '/auth/qq', load: async () => (await import('./account/qq')).QqReturnScreen },
  { path: '/account', load: async () => (await import('./account/account-screen')).AccountScreen },
  { path: '/user/:id', load: async () => (await import('./profile/profile-screen')).ProfileScreen },
  { path: '/history', load: async () => (await import('./history/history-screen')).HistoryScreen },
  { path: '/leaderboard', load: async () => (await import('./leaderboard/leaderboard-screen')).LeaderboardScreen },
  { path: '/replay/:id', desk: true, load: async () => (await import('./replay/replay-screens')).ReplayScreen },
  {
    path: '/s/:id',
    desk: true,
    standalone: true,
    load: async () => (await import('./replay/replay-screens')).SharedScreen,
  },
  { path: '/library', load: async () => (await import('./library/search-screen')).SearchScreen },
  { path: '/library/import', load: async () => (await import('./library/import-screen')).ImportScreen },
  { path: '/library/explore', desk: true, load: async () => (await import('./library/explore-screen')).ExploreScreen },
  { path: '/library/:id', desk: true, load: async () => (await import('./library/record-screen')).RecordScreen },
  { path: '/board', desk: true, load: async () => (await import('./free-board/board-screen')).BoardScreen },
  { path: '/admin', load: async () => (await import('./admin/admin-screen')).AdminScreen },
  { path: '/admin/:id', load: async () => (await import('./admin/admin-screen')).AdminScreen },
  { path: '/releases', load: async () => (await import('./releases/releases-screen')).ReleasesScreen },
];
