import { useRef } from 'preact/hooks';
import { tell } from '../services/toast';
import { texts } from '../texts/texts';

async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way on plain http://, which has no clipboard API
    return document.execCommand('copy');
  }
}

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const t = texts();
  const copy = async () => {
    if (field.current) tell((await copyFrom(field.current)) ? t.copied : t.copyByHand);
  };
  return (
    <div class="row bottom">
      <label class="field">
        <span>{label}</span>
        <input ref={field} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button onClick={() => void copy()}>{t.copy}</button>
    </div>
  );
}
