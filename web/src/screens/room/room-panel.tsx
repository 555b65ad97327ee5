// What stands under the board: how things are, the steps through the moves, and the tools.
import type { ComponentChildren } from 'preact';
import { GAMES } from '../../boards/games';
import { Icon, IconButton, ICONS } from '../../components/icon';
import { Link } from '../../components/link';
import { OutcomeHeading } from '../../components/outcome-heading';
import { RatingGain } from '../../components/rating-gain';
import { useOwnTournament, WhatComesNext } from '../../components/tournament-lines';
import { sideOf } from '../../protocol/room-state';
import type { Battle } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useEvent, useFetched, useNow, useStore } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import type { Tool } from './commands';
import { OfferAnswers, offerTo } from './offer-answers';
import { Decisions, decisionsIn, promptText } from './opening';
import type { Scene } from './scene';
import { tableStatus } from './table-card';
import type { LookBack } from './use-look-back';
import { words } from './words';
import * as css from './room.module.css';

function ToolButton({ icon, label, action, primary, disabled, count }: Tool) {
  const kind = classNames('button', primary ? 'primary' : css.tool);
  const face = (
    <>
      {!primary && <Icon path={icon} />}
      {label}
      {Boolean(count) && <span class={css.unread}>{count}</span>}
    </>
  );
  return typeof action === 'string' ? (
    <Link to={action} class={kind}>
      {face}
    </Link>
  ) : (
    <button class={kind} disabled={disabled} onClick={action}>
      {face}
    </button>
  );
}

function useRunningStatus({ state, room, side }: Scene, battle: Battle, hint: string | undefined) {
  const { link } = useStore(client.state);
  const [t, w] = [texts(), words()];
  const { offer, turn } = battle;
  const sides = t.sides[room.game];
  const ownTurn = turn === side;
  const warning = ownTurn ? battle.warnings?.[0] : undefined;
  if (battle.paused) return tournamentWords().paused;
  if (offer)
    return offer.seat === side ? w.offerSent[offer.kind] : w.offerFrom[offer.kind](sides[sideOf(offer.seat, battle)]);
  if (state.pending && link !== 'online') return w.sending;
  if (warning) return `${w.warnings[warning.reason]} ${room.rule === 'wxf' ? w.willLose : w.willBeRefused}`;
  if (hint !== undefined) return hint;
  const placing = GAMES[room.game].board.handling === 'placing';
  const aims = placing && preferences.value.confirmStones && matchMedia('(pointer: coarse)').matches;
  if (battle.prompt) {
    const onlyTaps = aims && ownTurn && decisionsIn(battle).length === 0;
    return promptText(battle, battle.prompt, ownTurn) + (onlyTaps ? ` · ${w.tapTwice}` : '');
  }
  const waiting = side !== null && battle.players[turn].bot ? w.thinking : t.turnOf(sides[sideOf(turn, battle)]);
  const passed = ownTurn && battle.moves[battle.moves.length - 1] === 'pass';
  return [battle.check && t.check, passed && w.passed, ownTurn ? t.yourTurn : waiting, aims && ownTurn && w.tapTwice]
    .filter(Boolean)
    .join(' · ');
}

export function RunningStatus({ scene, battle, hint }: { scene: Scene; battle: Battle; hint: string | undefined }) {
  const tone = battle.check ? 'alarm' : battle.turn === scene.side && !battle.offer ? 'good' : '';
  return <p class={`status ${tone}`}>{useRunningStatus(scene, battle, hint)}</p>;
}

function Result({ scene, battle }: { scene: Scene; battle: Battle }) {
  const { room, side } = scene;
  const now = useNow(room.countdown_left_ms !== null);
  const isRated = room.rated && side !== null;
  const { value, reload } = useFetched(
    async () => (isRated ? client.request('replay.get', { battle_id: battle.id }) : null),
    [battle.id],
  );
  useEvent('battle.rated', reload);
  const rated = side === null ? undefined : value?.replay.ratings?.[side];
  const entry = useOwnTournament(room.tournament?.id);
  const isScored = entry && side !== null && entry.me.board?.result !== '*';
  const status = isScored ? <WhatComesNext {...entry} /> : tableStatus(scene, now);
  return (
    <>
      {battle.reason !== 'none' && <OutcomeHeading game={room.game} outcome={battle} seat={side} />}
      {(rated ?? status) && (
        <p class={css.note}>
          {rated && [`${words().rating} ${rated.rating} (`, <RatingGain key="gain" change={rated.change} />, ')']}
          {rated && status && ' · '}
          {status}
        </p>
      )}
    </>
  );
}

function Steps({ shown, total, show, children }: LookBack & { children: ComponentChildren }) {
  const t = texts();
  return (
    <div class={css.steps} data-quick>
      <IconButton
        class="quiet"
        icon={ICONS.previous}
        label={t.previousMove}
        disabled={shown === 0}
        onClick={() => show(shown - 1)}
      />
      {shown < total ? (
        <button class={css.liveAgain} onClick={() => show(total)}>
          {words().backToLive(shown, total)}
        </button>
      ) : (
        children
      )}
      <IconButton
        class="quiet"
        icon={ICONS.next}
        label={t.nextMove}
        disabled={shown === total}
        onClick={() => show(shown + 1)}
      />
    </div>
  );
}

interface Props {
  scene: Scene;
  tools: Tool[];
  lookBack: LookBack;
  hint: string | undefined;
}

export function RoomPanel({ scene, tools, lookBack, hint }: Props) {
  const { room, running, side } = scene;
  const offer = offerTo(scene);
  const warned = running?.turn === side && running.warnings !== undefined;
  const prompt = running?.turn === side && !offer && running.prompt;
  const status = room.battle && (
    <div role="status">
      {running ? (
        <RunningStatus scene={scene} battle={running} hint={hint} />
      ) : (
        <Result scene={scene} battle={room.battle} />
      )}
    </div>
  );
  // An offer takes the place of the steps, so that the tools stay where a finger expects them.
  return (
    <section
      class={classNames('panel', css.panel, (offer !== null || warned) && css.urgent, (offer ?? prompt) && css.asking)}
    >
      {offer ? (
        <div class={css.steps}>
          {status}
          <OfferAnswers roomId={room.id} offer={offer} />
        </div>
      ) : (
        room.battle && <Steps {...lookBack}>{status}</Steps>
      )}
      {prompt && <Decisions battle={running} prompt={prompt} />}
      <div key="tools" class={css.tools} role="group" aria-label={texts().tools}>
        {tools.map((tool) => (
          <ToolButton key={tool.icon} {...tool} />
        ))}
      </div>
    </section>
  );
}
