import { useState } from 'preact/hooks';
import { namesOf } from '../../boards/move-names';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import type { Scene } from './scene';
import { words } from './words';

interface Hint {
  /** The position that it is for. In an opening, one may last several plies. */
  fen: string;
  ply: number;
  move?: string;
  text: string;
}

export function useHint({ room, running }: Scene): { hint: Hint | undefined; askHint: () => void } {
  const [given, setGiven] = useState<Hint | undefined>(undefined);
  const hint = given?.fen === running?.fen && given?.ply === running?.moves.length ? given : undefined;
  const ask = async (fen: string, ply: number) => {
    setGiven({ fen, ply, text: words().thinking });
    try {
      const { line, notation } = (await client.request('bot.hint', { room_id: room.id })).analysis;
      const [name = ''] = namesOf(room.game, fen, line, notation);
      setGiven({ fen, ply, move: line[0], text: words().hintIs(name) });
    } catch (error) {
      setGiven(undefined);
      throw error;
    }
  };
  const askHint = () => {
    if (running && !hint) attempt(ask(running.fen, running.moves.length));
  };
  return { hint, askHint };
}
