interface Props<T> {
  legend: string;
  options: readonly T[];
  chosen: T;
  label: (option: T) => string;
  onChoose: (option: T) => void;
}

/** Radio buttons that look like a row of large keys. */
export function Choice<T>({ legend, options, chosen, label, onChoose }: Props<T>) {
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
