// The kernel STEP, which advances DEPTH generations. The rule's CIRCUIT takes in a slice, keeps
// HELD words for the next, and gives out the slice DEPTH before, as it is that much later.

#define SPARE_ROWS (DIMENSIONS == 3 ? DEPTH : 0)
#define ITEM (4 * WORDS)
#define LINES (ROWS + 2 * SPARE_ROWS)

KERNEL void STEP(GLOBAL const Byte* __restrict__ from, GLOBAL Byte* __restrict__ to, Shape shape) {
  const Lane lane = laneOf(shape);
  if (lane.slice == lane.end) {
    return;
  }
  const Word west = wrapped((int)lane.column - 1, shape.columns);
  const Word east = wrapped((int)lane.column + 1, shape.columns);
  const Word length = lengthOf(shape, lane.column);
  const Word westShift = lengthOf(shape, west) - MARGIN;
  const Word kept = lowBits(length);
  // In bytes and in 32 bits, an address takes the fewest instructions.
  const Word columns[3] = {west * ITEM, lane.column * ITEM, east * ITEM};
  const Word planeBytes = shape.columns * ITEM;
  const Index sliceBytes = planeBytes * PLANES * shape.height;

  // Every grid wraps. Dead edges are masks, which kill what lies outside in every generation.
  Word inside[WORDS + LINES + 1];
  Word rows[LINES];
#pragma unroll
  for (int word = 0; word < WORDS; ++word) {
    const Word bits = (shape.width + WORDS - 1 - word) / WORDS;
    inside[word] = lowBits(bits + MARGIN - startOf(shape, lane.column)) &
                   ~lowBits(lane.column == 0 ? MARGIN : 0);
  }
#pragma unroll
  for (int line = 0; line < LINES; ++line) {
    const int row = (int)lane.row + line - SPARE_ROWS;
    inside[WORDS + line] = (Word)row < shape.height ? ~0u : 0u;
    rows[line] = DIMENSIONS == 3 ? wrapped(row, shape.height) * PLANES * planeBytes : 0;
  }

  Word held[HELD] = {0};
  Word in[LINES * PLANES * WORDS] = {0};
  Word out[ROWS * PLANES * WORDS];
  Word source = wrapped((int)lane.slice - DEPTH, shape.slices);
  // `slice` is the one to work on, while the next is on its way from memory.
#pragma unroll(DEPTH > 1 ? TURN : 1)
  for (int slice = (int)lane.slice - DEPTH - 1; slice < (int)lane.end + DEPTH; ++slice) {
    Item loaded[LINES * PLANES][3];
    GLOBAL const Byte* start = from + source * sliceBytes;
#pragma unroll
    for (int i = 0; i < LINES * PLANES * 3; ++i) {
      const Word offset = rows[i / 3 / PLANES] + i / 3 % PLANES * planeBytes;
      loaded[i / 3][i % 3] = *(GLOBAL const Item*)(start + columns[i % 3] + offset);
    }
    source = source + 1 < shape.slices ? source + 1 : 0;

    inside[WORDS + LINES] = (Word)slice < shape.slices ? ~0u : 0u;
    CIRCUIT(in, inside, held, out);

#pragma unroll
    for (int i = 0; i < ROWS * PLANES; ++i) {
      const Word row = DIMENSIONS == 3 ? lane.row + i / PLANES : 0;
      Item item;
#pragma unroll
      for (int word = 0; word < WORDS; ++word) {
        item.words[word] = out[i * WORDS + word] >> MARGIN & kept;
      }
      if (slice - DEPTH >= (int)lane.slice && (DIMENSIONS == 2 || row < shape.height)) {
        const Word offset = (row * PLANES + i % PLANES) * planeBytes + columns[1];
        *(GLOBAL Item*)(to + (Word)(slice - DEPTH) * sliceBytes + offset) = item;
      }
    }
#pragma unroll
    for (int i = 0; i < LINES * PLANES * WORDS; ++i) {
      in[i] = loaded[i / WORDS][0].words[i % WORDS] >> westShift |
              loaded[i / WORDS][1].words[i % WORDS] << MARGIN |
              loaded[i / WORDS][2].words[i % WORDS] << (MARGIN + length);
    }
  }
}

#undef STEP
#undef CIRCUIT
#undef DEPTH
#undef HELD
