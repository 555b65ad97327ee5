import { useState } from 'preact/hooks';
import type { SeatIndex, User } from '../protocol/types';
import { client } from '../services/client';
import { useFetched } from '../services/hooks';
import { sendInvite } from '../services/invites';
import { preferences } from '../services/preferences';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { vacating } from '../services/seating';
import { attempt, tell } from '../services/toast';
import { defineTexts, texts } from '../texts/texts';
import { Dialog } from './dialog';
import { Check } from './field';
import { usualTerms } from './room-terms';
import { ClockChoice, GameChoice, RuleChoice, SideChoice } from './terms-fields';

export const challengeWords = defineTexts(
  { invite: 'Invite', invited: 'Invited', watch: 'Watch', join: 'Join' },
  { invite: '邀请', invited: '已邀请', watch: '观战', join: '加入' },
);

/** Opens a private table for the two, so that no stranger takes the seat first. */
export function ChallengeDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [terms, setTerms] = useState(usualTerms(preferences.value.game));
  const [seat, setSeat] = useState<SeatIndex | undefined>(undefined);
  const [rated, setRated] = useState(false);
  const relation = useFetched(() => client.request('friend.get', { user_id: user.id })).value;
  const { game, rule, clock } = terms;
  const [t, w] = [texts(), challengeWords()];
  const challenge = async () => {
    onClose();
    const fields = { ...terms, seat, rated, private: true };
    const { id } = await vacating(() => client.sit('room.create', fields), { forFriend: true });
    navigate(paths.room(id));
    await sendInvite(id, user.id);
    tell(`${w.invited} ${user.name}`);
  };
  return (
    <Dialog title={`${w.invite} ${user.name}`} onClose={onClose}>
      {relation?.takes_invites === false ? (
        <p>{t.errorDetails.no_invites}</p>
      ) : (
        <>
          <GameChoice chosen={game} onChoose={(chosen) => setTerms({ ...usualTerms(chosen), clock })} />
          <RuleChoice game={game} chosen={rule} onChoose={(chosen) => setTerms({ ...terms, rule: chosen })} />
          <ClockChoice chosen={clock} onChoose={(chosen) => setTerms({ ...terms, clock: chosen })} />
          <SideChoice game={game} chosen={seat} onChoose={setSeat} />
          {!user.guest && client.state.value.user?.guest === false && (
            <Check checked={rated} onCheck={setRated}>
              {t.rated}
            </Check>
          )}
          <button class="primary large" onClick={() => attempt(challenge())}>
            {w.invite}
          </button>
        </>
      )}
    </Dialog>
  );
}
