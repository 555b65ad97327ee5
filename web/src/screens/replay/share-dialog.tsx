import { CopyField } from '../../components/copy-field';
import { Dialog } from '../../components/dialog';
import { EmbedCode } from '../../components/embed-code';
import { QrCode } from '../../components/qr-code';
import { useLoaded } from '../../services/hooks';
import { spacedCode } from '../../services/share-code';
import { words } from '../../study/texts';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import * as css from './replay.module.css';

export interface Share {
  code: string;
  url: string;
}

export function ShareDialog({ share, onClose }: { share: () => Promise<Share>; onClose: () => void }) {
  const { value, error } = useLoaded(share, true);
  const w = words();
  return (
    <Dialog title={w.share} onClose={onClose}>
      {value ? (
        <>
          <QrCode text={value.url} label={w.qrCode} />
          <p class={css.code}>
            <span class="hint">{w.shareCode}</span> <strong>{spacedCode(value.code)}</strong>
          </p>
          <CopyField label={w.shareLink} text={value.url} />
          <p class="hint">{w.shareHint}</p>
          <EmbedCode path={`/s/${value.code}`} />
        </>
      ) : (
        <p class="empty">{error === undefined ? texts().loading : errorText(error)}</p>
      )}
    </Dialog>
  );
}
