import type { OptionsProps } from './field';

/** Radio buttons that look like a row of large keys. */
export function Choice<T>({ legend, options, chosen, label, onChoose }: OptionsProps<T>) {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {options.map((option) => (
          <label key={label(option)}>
            <input type="radio" name={legend} checked={option === chosen} onChange={() => onChoose(option)} />
            <span>{label(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
