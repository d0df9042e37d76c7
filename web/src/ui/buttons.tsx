import type { JSX } from "preact";

const icons = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6v12l9-6zM19 6v12",
  draw: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  erase: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h11",
  clear: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h0M15.5 15.5h0M12 12h0M15.5 8.5h0M8.5 15.5h0",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 113.5 2.3c-.7.4-1 .9-1 1.7M12 17h0",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  back: "M18 6v12l-9-6zM5 6v12",
  rewind: "M4 12a8 8 0 108-8 8 8 0 00-6.5 3.4M5 3v5h5",
  goTo: "M6 21V4M6 5h12l-3 4 3 4H6",
  plot: "M4 4v16h16M7 15l4-6 3 4 5-7",
  tools: "M5 12h0M12 12h0M19 12h0M5 11v2M12 11v2M19 11v2M4 12h2M11 12h2M18 12h2",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  all: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z",
  inspect: "M4 4h16v16H4zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16M12 12h0",
  zoomIn: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5M8 11h6M11 8v6",
  zoomOut: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5M8 11h6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M4 4l5 5M20 4l-5 5M20 20l-5-5M4 20l5-5",
  follow: "M12 6a6 6 0 100 12 6 6 0 000-12zM12 2v4M12 18v4M2 12h4M18 12h4M12 12h0",
  cut: "M7 15a3 3 0 100 6 3 3 0 000-6zM17 15a3 3 0 100 6 3 3 0 000-6zM8.5 15.5L17 3M15.5 15.5L7 3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  rotate: "M20 12a8 8 0 11-8-8 8 8 0 016.5 3.4M19 3v5h-5",
  flipX: "M12 3v18M8 7L3 17h5zM16 7l5 10h-5z",
  flipY: "M3 12h18M7 8l10-5v5zM7 16l10 5v-5z",
  stamp: "M5 21h14M5 17v-3h5V9a3 3 0 114 0v5h5v3z",
  cubes: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  slice: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  less: "M15 6l-6 6 6 6",
  more: "M9 6l6 6-6 6",
  library: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  find: "M10 3l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 15v6M16 18h6",
  view: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  kept: "M6 3h12v18l-6-5-6 5z",
  addCube: "M10 5l7 4v8l-7 4-7-4V9zM3 9l7 4 7-4M10 13v8M20 2v6M17 5h6",
  removeCube: "M10 5l7 4v8l-7 4-7-4V9zM3 9l7 4 7-4M10 13v8M17 4h6",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
};

export type IconName = keyof typeof icons;

interface IconButtonProps extends JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  icon: IconName;
  label: string;
  /** The word under the icon, if the label is too long for that. An empty one leaves the icon bare. */
  word?: string;
}

export function IconButton({ icon, label, word = label, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button type="button" aria-label={label} title={label} data-icon={icon} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icons[icon]} />
      </svg>
      {word && <span aria-hidden="true">{word}</span>}
    </button>
  );
}
