import type { ComponentChildren } from 'preact';
import * as css from './figures.module.css';

interface Props {
  /** The heading of the rows' names, and then of each column. */
  headings: readonly string[];
  /** Each is its name, and then its figures. */
  rows: readonly (readonly ComponentChildren[])[];
}

/** A small table of numbers. */
export function Figures({ headings, rows }: Props) {
  return (
    <table class={css.figures}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...figures], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {figures.map((figure, column) => (
              <td key={column}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
