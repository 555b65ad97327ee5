import { defineTexts } from '../texts/texts';
import { CopyField } from './copy-field';

const words = defineTexts({ label: 'Embed code, for your own site' }, { label: '嵌入代码（用于你的网站）' });

/** `path` is that of the screen, which has a twin under /embed. */
export function EmbedCode({ path, wide = false }: { path: string; wide?: boolean }) {
  const size = `width="${wide ? '100%' : 360}" height="560"`;
  const code = `<iframe src="${location.origin}/embed${path}" ${size} style="border:0" title="qiguan"></iframe>`;
  return <CopyField label={words().label} text={code} />;
}
