import type { ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';

interface FieldProps extends Omit<InputHTMLAttributes, 'value'> {
  label: string;
  value: string;
  onValue: (value: string) => void;
  hint?: string;
  /** Takes the hint's place. */
  error?: string | null;
}

export function Field({ label, onValue, hint, error, ...input }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...(input as object)}
        id={id}
        aria-invalid={Boolean(error)}
        aria-describedby={note ? `${id}-note` : undefined}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
      {note && (
        <p id={`${id}-note`} class={error ? 'hint alarm' : 'hint'} role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

export interface OptionsProps<T> {
  legend: string;
  options: readonly T[];
  chosen: T;
  label: (option: T) => string;
  onChoose: (option: T) => void;
}

export function Select<T>({ legend, options, chosen, label, onChoose }: OptionsProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{legend}</label>
      <select
        id={id}
        value={options.indexOf(chosen)}
        onChange={(event) => onChoose(options[event.currentTarget.selectedIndex] as T)}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {label(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CheckProps {
  checked: boolean;
  onCheck: (checked: boolean) => void;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Check({ onCheck, children, ...input }: CheckProps) {
  return (
    <label class="check">
      <span>{children}</span>
      <input type="checkbox" {...input} onChange={(event) => onCheck(event.currentTarget.checked)} />
    </label>
  );
}
