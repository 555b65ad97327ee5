import type { ComponentChildren } from 'preact';
import { useTitle } from '../services/title';

interface Props {
  title: string;
  /** Buttons beside the heading. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a screen without a board. */
export function Page({ title, actions, width, children }: Props & { width?: 'form' | 'narrow' }) {
  useTitle(title);
  return (
    <div class={`page ${width ?? ''}`}>
      <div class="heading">
        <h1>{title}</h1>
        {actions}
      </div>
      {children}
    </div>
  );
}

export function Card({ title, actions, class: kind, children }: Partial<Props> & { class?: string }) {
  return (
    <section class={`card stack ${kind ?? ''}`}>
      {title !== undefined && (
        <div class="heading">
          <h2>{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}
