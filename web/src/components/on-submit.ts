/** A form's handler that keeps the browser from loading a page. */
export function onSubmit(action: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}
