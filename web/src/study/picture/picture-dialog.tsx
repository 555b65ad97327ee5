import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Tabs } from '../../components/tabs';
import { useLoaded } from '../../services/hooks';
import { errorText } from '../../texts/phrases';
import { defineTexts } from '../../texts/texts';
import { animatedGif } from './gif';
import { cardPainter, type Card, type Frame } from './paint';
import * as css from './picture.module.css';

const STILL_WIDTH = 900;

export const pictureWords = defineTexts(
  {
    picture: 'Picture',
    kinds: { png: 'This position', gif: 'Whole game (GIF)' },
    drawing: 'Drawing…',
    howToSave: 'Press and hold the picture to save or send it.',
    save: 'Save',
  },
  {
    picture: '图片',
    kinds: { png: '当前局面', gif: '整局动图' },
    drawing: '正在生成…',
    howToSave: '长按图片即可保存或发送给朋友。',
    save: '保存',
  },
);

type Kind = 'png' | 'gif';

interface Props {
  /** It may have to ask the server for its address. */
  card: () => Promise<Card>;
  /** From the start position on. */
  frames: Frame[];
  shown: number;
}

function Picture({ kind, card, frames, shown }: Props & { kind: Kind }) {
  const draw = async () => {
    const [made, frame] = [await card(), frames[shown]];
    return kind === 'png' && frame
      ? cardPainter(made, STILL_WIDTH)(frame).canvas.toDataURL()
      : animatedGif(made, frames);
  };
  const { value: url, error } = useLoaded(draw, true);
  const w = pictureWords();
  if (!url) return <p class="empty">{error === undefined ? w.drawing : errorText(error)}</p>;
  return (
    <>
      <img class={css.picture} src={url} alt={w.kinds[kind]} />
      <div class="row">
        <p class={css.help}>{w.howToSave}</p>
        <a class="button" href={url} download={`qiguan.${kind}`}>
          {w.save}
        </a>
      </div>
    </>
  );
}

export function PictureDialog({ onClose, ...props }: Props & { onClose: () => void }) {
  const [kind, setKind] = useState<Kind>('png');
  const w = pictureWords();
  const kinds: Kind[] = ['png', 'gif'];
  return (
    <Dialog title={w.picture} onClose={onClose}>
      {props.frames.length > 1 && (
        <Tabs legend={w.picture} options={kinds} chosen={kind} label={(each) => w.kinds[each]} onChoose={setKind} />
      )}
      <Picture key={kind} kind={kind} {...props} />
    </Dialog>
  );
}
