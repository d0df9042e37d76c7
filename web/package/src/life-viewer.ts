// Plays the patterns on a page that was written for LifeViewer.

/** Where a `<meta name="LifeViewer">` does not say otherwise. */
const defaultClass = "rle";
const defaultTag = "code";
const side = 560;

/** A forum breaks lines with elements. */
function textOf(source: Element): string {
  if (source instanceof HTMLTextAreaElement) return source.value;
  const copy = source.cloneNode(true) as Element;
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent ?? "";
}

function viewOf(source: Element, canvas: HTMLCanvasElement | null): HTMLElement {
  const view = document.createElement("petri-view");
  view.textContent = textOf(source);
  view.style.width = `${canvas?.width ?? side}px`;
  view.style.aspectRatio = `${canvas?.width ?? side} / ${canvas?.height ?? side}`;
  view.startsByScript = true;
  return view;
}

export function takeOverViewers(): void {
  const meta = document.querySelector<HTMLMetaElement>('meta[name="LifeViewer"]');
  const [name = defaultClass, tag = defaultTag] = meta?.content.match(/\S+/g) ?? [];
  const holderOf = (element: Element): Element | null => element.closest(`div.${CSS.escape(name)}`);
  const sourceIn = (holder: Element | null): Element | undefined =>
    holder?.getElementsByTagName(tag)[0];
  const play = (holder: Element | null): void => {
    const source = sourceIn(holder);
    if (!holder || !source) return;
    const canvas = holder.querySelector("canvas");
    const old = holder.querySelector("petri-view");
    const view = viewOf(source, canvas);
    if (old) old.replaceWith(view);
    else if (canvas) canvas.after(view);
    else holder.append(view);
    if (canvas) canvas.style.display = "none";
  };
  for (const canvas of document.querySelectorAll("canvas")) play(holderOf(canvas));
  // Such pages have links and buttons that call these with themselves.
  const show = (caller: Element): void => play(holderOf(caller));
  if (!("updateViewer" in window)) Object.assign(window, { updateViewer: show, updateMe: show });
  document
    .getElementById("viewbutton")
    ?.addEventListener("click", (event) => show(event.currentTarget as Element));
}
