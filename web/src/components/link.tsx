import type { ComponentChildren } from 'preact';
import { navigate } from '../services/router';
import { isEmbedded } from '../services/site';

interface Props {
  to: string;
  class?: string;
  'aria-label'?: string;
  'aria-current'?: 'page';
  children: ComponentChildren;
}

/** A link to another screen, followed without loading the page again. A framed page leads nowhere. */
export function Link({ to, children, ...attributes }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  if (isEmbedded) return <span class={attributes.class}>{children}</span>;
  return (
    <a href={to} onClick={follow} {...attributes}>
      {children}
    </a>
  );
}
