import { Store } from '../protocol/store';
import { client } from './client';

/** Whether another tab of this browser is logged in as the same user. */
export const hasTwinTab = new Store(false);

interface Call {
  says: 'hello' | 'here' | 'bye';
  userId: string | undefined;
}

export function lookForTwinTabs(): void {
  if (!('BroadcastChannel' in window)) return;
  const channel = new BroadcastChannel('qiguan.tabs');
  const ownId = () => client.state.value.user?.id;
  const say = (says: Call['says']) => channel.postMessage({ says, userId: ownId() });
  const callRoll = () => {
    hasTwinTab.set(false);
    say('hello');
  };

  channel.onmessage = ({ data }: MessageEvent<Call>) => {
    if (data.userId === undefined || data.userId !== ownId()) return;
    if (data.says === 'bye') callRoll();
    else hasTwinTab.set(true);
    if (data.says === 'hello') say('here');
  };
  client.state.subscribe(({ user }, before) => {
    if (user?.id !== before.user?.id) callRoll();
  });
  addEventListener('pagehide', (event) => {
    say('bye');
    // A closing tab must not answer the roll call that its farewell sets off.
    if (!event.persisted) channel.close();
  });
}
