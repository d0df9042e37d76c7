// The loops that a textbook would give, as baselines. Like the engine, each learns the grid's size
// at run time. Each returns cells a second, and refers to
// nothing outside itself, since it is sent to the browser as text.

/** @type {(side: number) => number} */
export function textbook2d(side) {
  const generations = 12;
  /** @type {() => number[][]} */
  const soup = () =>
    Array.from({ length: side }, () => Array.from({ length: side }, () => +(Math.random() < 0.5)));
  let [cells, next] = [soup(), soup()];
  const start = performance.now();
  for (let generation = 0; generation < generations; generation++) {
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        let count = 0;
        for (let dy = -1; dy <= 1; dy++) {
          for (let dx = -1; dx <= 1; dx++) {
            if (dx || dy) count += cells[(y + dy + side) % side][(x + dx + side) % side];
          }
        }
        next[y][x] = count === 3 || (count === 2 && cells[y][x]) ? 1 : 0;
      }
    }
    [cells, next] = [next, cells];
  }
  return (side ** 2 * generations * 1000) / (performance.now() - start);
}

/** @type {(side: number) => number} */
export function textbook3d(side) {
  /** @type {() => number} */
  const word = () => Math.random() * 2 ** 32;
  const cells = Uint32Array.from({ length: side ** 3 / 32 }, () => word() & word());
  const next = new Uint32Array(cells.length);
  /** @type {(x: number, y: number, z: number) => number} */
  const get = (x, y, z) => {
    const index = (((z + side) % side) * side + ((y + side) % side)) * side + ((x + side) % side);
    return (cells[index >> 5] >>> (index & 31)) & 1;
  };
  const start = performance.now();
  for (let z = 0, index = 0; z < side; z++) {
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++, index++) {
        let count = 0;
        for (let dz = -1; dz <= 1; dz++) {
          for (let dy = -1; dy <= 1; dy++) {
            for (let dx = -1; dx <= 1; dx++) {
              if (dx || dy || dz) count += get(x + dx, y + dy, z + dz);
            }
          }
        }
        if (count === 5 || (count === 4 && get(x, y, z))) next[index >> 5] |= 1 << (index & 31);
      }
    }
  }
  return (side ** 3 * 1000) / (performance.now() - start);
}
