import { useEffect, useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { Check } from '../../components/field';
import { handicapIn } from '../../components/handicaps';
import { Link } from '../../components/link';
import { onSubmit } from '../../components/on-submit';
import { Page } from '../../components/page';
import { RoomTerms, startingFrom, usualTerms, type Terms } from '../../components/room-terms';
import { SideChoice } from '../../components/terms-fields';
import type { SeatIndex } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { withQuery } from '../../services/query';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { sitDown } from '../../services/seating';
import { defineTexts, texts } from '../../texts/texts';
import * as css from './create.module.css';

const words = defineTexts(
  {
    create: 'Create',
    setUp: 'Set up a position',
    handicapHints: ['You give the handicap, in a rematch too.', 'Your opponent gives the handicap, in a rematch too.'],
    undo: 'Allow undo',
    keepSides: 'Keep sides in a rematch',
    private: 'Private',
    privateHint: 'Only people with the link can come.',
    ratedNeedsAccount: 'Needs an account.',
    ratedNeedsStandard: 'Needs the standard start.',
  },
  {
    create: '创建',
    setUp: '自己摆局面',
    handicapHints: ['由你让子，再来一局也不变。', '由对手让子，再来一局也不变。'],
    undo: '允许悔棋',
    keepSides: '再来一局不换先',
    private: '私密房间',
    privateHint: '凭链接才能进入。',
    ratedNeedsAccount: '需要注册账号。',
    ratedNeedsStandard: '仅限标准开局。',
  },
);

interface Draft {
  terms: Terms;
  seat?: SeatIndex;
  rated: boolean;
  private: boolean;
  undo: boolean;
}

/** Outlasts a visit to the position editor. */
let lastDraft: Draft = { terms: usualTerms('xiangqi'), rated: false, private: false, undo: true };

function draftFor(query: URLSearchParams): Draft {
  const game = GAME_NAMES.find((name) => name === query.get('game'));
  if (!game) return lastDraft;
  const { rules, board } = GAMES[game];
  const wanted = query.get('rule') ?? lastDraft.terms.rule;
  const given = query.get('fen')?.trim() ?? '';
  const isStandard = given === '' || `${given} `.startsWith(`${board.startFen} `);
  const rule = rules.find((name) => name === wanted) ?? rules[0];
  const opening = rule === lastDraft.terms.rule ? lastDraft.terms.opening : undefined;
  const terms = { ...lastDraft.terms, game, rule, opening };
  return { ...lastDraft, terms: startingFrom(terms, isStandard ? undefined : given) };
}

export function CreateScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const [draft, setDraft] = useState(() => draftFor(query));
  const { terms, undo } = draft;
  const isHandicap = handicapIn(terms.fen) !== undefined;
  const seat = draft.seat ?? (isHandicap ? 0 : undefined);
  const keepSides = isHandicap || terms.keep_sides === true;
  const { game, rule } = terms;
  const [t, w] = [texts(), words()];
  const change = (part: Partial<Draft>) => setDraft({ ...draft, ...part });
  const unratable = user?.guest ? w.ratedNeedsAccount : terms.fen === undefined ? null : w.ratedNeedsStandard;
  const rated = draft.rated && unratable === null;
  const fen = terms.fen ?? GAMES[game].board.startFen;
  const create = () => sitDown('room.create', { ...terms, keep_sides: keepSides, seat, rated, undo, private: draft.private }, redirect);

  useEffect(() => {
    lastDraft = draft;
  }, [draft]);

  return (
    <Page title={t.createRoom} width="narrow">
      <form class={classNames('card', css.create)} onSubmit={onSubmit(create)}>
        <div class="stack">
          <RoomTerms terms={terms} onChange={(chosen) => change({ terms: chosen })} />
        </div>
        <div class={classNames('stack', css.preview, terms.fen === undefined && css.standard)}>
          <BoardView small game={game} fen={fen} bottom={seat} />
          {!GAMES[game].chance && (
            <Link to={withQuery(paths.board, { game, rule, edit: 1, fen })} class="button">
              {w.setUp}
            </Link>
          )}
        </div>
        <div class="stack">
          <SideChoice game={game} fixed={isHandicap} chosen={seat} onChoose={(option) => change({ seat: option })} />
          {isHandicap ? (
            <p class="hint">{w.handicapHints[seat ?? 0]}</p>
          ) : (
            <Check checked={keepSides} onCheck={(checked) => change({ terms: { ...terms, keep_sides: checked } })}>
              {w.keepSides}
            </Check>
          )}
          {!GAMES[game].chance && (
            <Check checked={undo} onCheck={(checked) => change({ undo: checked })}>
              {w.undo}
            </Check>
          )}
          <Check checked={rated} disabled={unratable !== null} onCheck={(checked) => change({ rated: checked })}>
            {t.rated} <span class="hint">{unratable}</span>
          </Check>
          <Check checked={draft.private} onCheck={(checked) => change({ private: checked })}>
            {w.private} <span class="hint">{w.privateHint}</span>
          </Check>
        </div>
        <button class="primary large">{w.create}</button>
      </form>
    </Page>
  );
}
