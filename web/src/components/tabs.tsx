import type { OptionsProps } from './field';

/** Chooses which of several parts shows below. */
export function Tabs<T>({ legend, options, chosen, label, onChoose }: OptionsProps<T>) {
  return (
    <div class="tabs" role="group" aria-label={legend}>
      {options.map((option, index) => (
        <button key={index} type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {label(option)}
        </button>
      ))}
    </div>
  );
}
