// Reads the app's cells back from its canvas. A page is anything that has `evaluate`.

/** A fixed grid as the canvas shows it. It is found in the pixels, as all that is not black. */
export function look(page, columns, rows) {
  return page.evaluate(
    ([columns, rows]) => {
      const canvas = document.querySelector("canvas");
      const { width, height } = canvas;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const green = data.filter((_, index) => index % 4 === 1);
      const [first, last] = [green.findIndex(Boolean), green.findLastIndex(Boolean)];
      const [left, top] = [first % width, Math.floor(first / width)];
      const cell = ((last % width) + 1 - left) / columns;
      const colours = {};
      for (let y = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++) {
          const at =
            4 * (Math.floor(top + (y + 0.5) * cell) * width + Math.floor(left + (x + 0.5) * cell));
          colours[`${x},${y}`] = [...data.slice(at, at + 3)];
        }
      }
      const live = Object.keys(colours).filter((key) => colours[key][1] >= 0xb4);
      return { left, top, cell, colours, live };
    },
    [columns, rows],
  );
}

/** How many pixels and rows are clearly lit, the most green, and a digest of all. */
export function glance(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const seen = { lit: 0, brightest: 0, digest: 0 };
    const rows = new Set();
    for (let i = 0; i < data.length; i += 4) {
      seen.digest = (seen.digest * 31 + data[i] + 3 * data[i + 1] + 5 * data[i + 2]) | 0;
      seen.brightest = Math.max(seen.brightest, data[i + 1]);
      if (data[i + 1] > 70) {
        seen.lit++;
        rows.add(Math.floor(i / 4 / canvas.width));
      }
    }
    return { ...seen, rows: rows.size };
  });
}

/** The share of the pixels that are clearly lit, in the first frame of a picture's file. */
export function shareLit(page, file) {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return (
        data.filter((value, index) => index % 4 === 1 && value > 70).length / (data.length / 4)
      );
    },
    [...file],
  );
}

/** The most green within two pixels of a spot, which reaches past a grid line. Off the grid, 0. */
export function greenAt(page, spot) {
  return page.evaluate(([left, top]) => {
    const context = new OffscreenCanvas(5, 5).getContext("2d");
    context.drawImage(document.querySelector("canvas"), 2 - left, 2 - top);
    return Math.max(...context.getImageData(0, 0, 5, 5).data.filter((_, index) => index % 4 === 1));
  }, spot);
}
